// Images, canvases, videos and what scripts cannot see into are all copied as images.
import { isTag, styleOf } from "../../dom/tree";
import { tag } from "../copy/markup";
import { faultOf, HATCHED_IMAGE, loadedPixels, NO_IMAGE, pixelsAsUrl } from "../copy/media";
import type { Picture } from "../copy/picture";
import type { BoxMarkup } from "../copy/space";
import { declarations, paintCss } from "../copy/styles";
import { fontCss } from "./text";

export const isReplaced = (element: Element): boolean =>
  /^(img|canvas|video|audio|i?frame|object|embed)$/.test(element.localName);

function sourceOf(element: Element, picture: Picture): string {
  const hatch = (kind: Parameters<Picture["miss"]>[0]) => {
    picture.miss(kind, element);
    return kind === "blank-canvas" ? NO_IMAGE : HATCHED_IMAGE;
  };
  const fetched = (url: string) => (url.startsWith("data:") ? url : picture.embed(url, () => hatch("image")));
  if (isTag(element, "img")) {
    const url = element.currentSrc || element.src;
    return loadedPixels(element, picture.scale) ?? (url ? fetched(url) : "");
  }
  if (isTag(element, "canvas")) {
    const fault = faultOf(element);
    if (fault) return hatch(fault);
    return element.width && element.height
      ? pixelsAsUrl(element, element.width, element.height, picture.scale)
      : NO_IMAGE;
  }
  if (isTag(element, "video")) {
    if (element.controls) picture.miss("player", element);
    if (element.poster && !element.played.length && !element.currentTime) return fetched(element.poster);
    if (element.readyState < element.HAVE_CURRENT_DATA || !element.videoWidth) return NO_IMAGE;
    const fault = faultOf(element);
    return fault ? hatch(fault) : pixelsAsUrl(element, element.videoWidth, element.videoHeight, picture.scale, true);
  }
  if (isTag(element, "audio")) return hatch("player");
  const url = (element as HTMLObjectElement).data ?? (element as HTMLEmbedElement).src ?? "";
  return /\.(png|jpe?g|gif|webp|svg)([?#]|$)/.test(url) ? fetched(url) : hatch("frame");
}

/** `css` has the styles that the element shares with any box. */
export function copyReplaced(element: Element, css: string, picture: Picture): BoxMarkup {
  const style = styleOf(element);
  if (style.visibility !== "visible")
    return (geometry) => tag("img", { class: picture.classOf(element, css), style: geometry });
  const isBroken = isTag(element, "img") && !element.naturalWidth;
  const fit = declarations(style, ["object-fit", "object-position", "image-rendering"]);
  const name = picture.classOf(
    element,
    css + paintCss(style) + fit + (isBroken ? fontCss(element, style, picture) : ""),
  );
  // Without `decoding`, WebKit may draw the picture before a large image in it is ready.
  const attributes = {
    class: name,
    src: sourceOf(element, picture) || undefined,
    alt: element.getAttribute("alt"),
    decoding: "sync",
  };
  return (geometry) => tag("img", { ...attributes, style: geometry });
}
