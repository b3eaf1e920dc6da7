// Draws a part of a document with snapdom, which copies the DOM into an SVG image, and notes what it cannot copy.
import { type CanvasExportOptions, type SnapdomOptions, snapdom } from "@zumer/snapdom";
import { isSet } from "../dom/containing-block";
import { isElement, isFrame, isTag, isVisible, ownElements, styleOf, viewOf } from "../dom/tree";
import { MASK, maskUrl } from "../journal/secrets";
import { hintOf } from "../outline/describe";
import { fieldValue } from "../outline/value";
import type { Rect, Undrawn, UndrawnKind } from "../wire.gen";
import { arrange } from "./arrange";
import { unfetched } from "./globals";
import { faultOf, HATCHING, loadedPixels, NO_IMAGE } from "./media";
import { backgroundOf, viewportOf } from "./region";

/** Draws a part of the root element's page, or with no part any element on its own. */
export async function draw(
  root: Element,
  part: Rect | undefined,
  scale: number,
  undrawn: Undrawn[],
): Promise<HTMLCanvasElement> {
  const miss = (kind: UndrawnKind, element: Element) => {
    const box = element.getBoundingClientRect();
    const { scrollX, scrollY } = viewOf(element);
    const [x, y] = [box.x + scrollX, box.y + scrollY];
    const isInPart =
      !part ||
      (x < part.x + part.width && x + box.width > part.x && y < part.y + part.height && y + box.height > part.y);
    if (isInPart && isVisible(element)) undrawn.push({ kind, name: nameOf(element) });
  };

  async function standIn(element: Element): Promise<Element | undefined> {
    // A true copy would load its file again, and run its onload or onerror.
    if (isTag(element, "img")) return Object.assign(imageOf(element, NO_IMAGE), { alt: element.alt });
    if (isTag(element, "canvas") || isTag(element, "video")) {
      const fault = faultOf(element);
      if (fault) miss(fault, element);
      return fault && fault !== "blank-canvas" ? imageOf(element) : undefined;
    }
    // The renderer's own way with a frame restyles and scrolls it.
    const inner = (element as HTMLIFrameElement).contentDocument?.documentElement;
    if (!isVisible(element)) return imageOf(element, NO_IMAGE);
    if (inner)
      return imageOf(element, (await draw(inner, viewportOf(inner.ownerDocument), scale, undrawn)).toDataURL());
    if (!isFrame(element) && /\.(png|jpe?g|gif|webp|svg)$/.test(nameOf(element))) return;
    miss("frame", element);
    return imageOf(element);
  }

  const copies = new Map<Element, HTMLElement>();
  const images = new Map<HTMLImageElement, HTMLImageElement>();
  function amend(copy: HTMLElement, source: Element): void {
    if (isTag(source, "img") && isTag(copy, "img")) {
      if (copy.style.visibility === "hidden") return;
      const pixels = loadedPixels(source, scale);
      if (!pixels) images.set(source, copy);
      copy.src = pixels ?? (source.currentSrc || source.src);
    } else if (isTag(source, "style") && source.getRootNode().nodeType === 9 && !source.closest("svg")) {
      // Its text is not what applies now, and would beat the computed styles that the copies carry.
      copy.remove();
    } else if (isTag(source, "input") || isTag(source, "textarea")) {
      if (fieldValue(source) !== MASK) return;
      const dots = "•".repeat(source.value.length);
      if (isTag(source, "input")) copy.setAttribute("type", "text");
      else copy.textContent = dots;
      copy.setAttribute("value", dots);
    } else if (isTag(source, "form")) forgetNames(copy);
    else if (seemsClosed(source)) miss("shadow", source);
  }

  const options: SnapdomOptions & { compress: boolean } = {
    clip: part,
    scale,
    dpr: 1,
    backgroundColor: backgroundOf(root),
    cache: "disabled",
    invalidate: true,
    // Images are already sized. Its own way starts workers, and waits on decoding that a hidden tab puts off.
    compress: false,
    plugins: [
      {
        name: "web-bridge",
        resolveNode: (element) =>
          ownElements.has(element)
            ? null
            : /^(img|i?frame|object|embed|canvas|video)$/.test(element.localName)
              ? standIn(element)
              : undefined,
        afterClone(context) {
          const sources = context.nodeMap as Map<HTMLElement, Element>;
          for (const [copy, source] of sources) {
            if (!isElement(source)) continue;
            copies.set(source, copy);
            amend(copy, source);
            // The renderer would imitate the filter with a copy of the whole page for each such element.
            if (isSet(source, "backdrop-filter")) sources.delete(copy);
          }
        },
        beforeRender(context) {
          context.clone = arrange(root, copies, part);
          for (const [source, copy] of images) {
            if (!unfetched.delete(source.currentSrc || source.src)) continue;
            copy.style.background = HATCHING;
            miss("image", source);
          }
        },
      },
    ],
  };
  const capture = await snapdom(root, options);
  // Or the frame in which it decodes the image stays in the page for a while.
  return capture.toCanvas({ __releaseDecodeFrame: true } as CanvasExportOptions);
}

/** A field named "style" would hide that property of its form, until it is renamed and has left the form. */
function forgetNames(form: HTMLElement): void {
  for (const field of form.querySelectorAll("[name=style],#style")) {
    for (const attribute of ["name", "id"]) field.removeAttribute(attribute);
  }
  form.append(...form.childNodes);
}

/** An image in the element's place: hatched, unless it is given. */
function imageOf(element: Element, pixels?: string): HTMLImageElement {
  const image = document.createElement("img");
  const { width, height } = styleOf(element);
  // Or WebKit may draw the picture before a large image in it is ready.
  image.decoding = "sync";
  image.src = pixels ?? NO_IMAGE;
  Object.assign(image.style, { width, height }, pixels ? {} : { background: HATCHING });
  return image;
}

function nameOf(element: Element): string {
  const { currentSrc, src, data } = element as Partial<HTMLImageElement & HTMLObjectElement>;
  const address = `${currentSrc || src || data || ""}`;
  return address.startsWith("http")
    ? shortAddress(address)
    : element.localName + hintOf(element).replace(/^[^#.].*/, "");
}

/** A query may hold secrets. */
export const shortAddress = (url: string) => maskUrl(url.replace(/[?#].*/, "")).slice(0, 200);

/** A custom element that takes up room with nothing in it, and no background to show. */
function seemsClosed(element: Element): boolean {
  if (!element.localName.includes("-") || element.shadowRoot || element.firstChild) return false;
  return !!viewOf(element).customElements.get(element.localName) && styleOf(element).backgroundImage === "none";
}
