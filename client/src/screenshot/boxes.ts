// Copies the boxes that are in view, each at the place where it is measured.
import { isOnTopLayer, lendsOverflow } from "../dom/containing-block";
import { drawnChildrenOf, isElement, isFrame, isText, parentOf, styleOf, viewOf } from "../dom/tree";
import type { Rect } from "../wire.gen";
import { controlPaintCss, copyControl, hasScrolledText, isControl, scrolledTextOf } from "./controls";
import { placeDecorations } from "./decorations";
import { canFlow, contentLayoutCss, flowChildren } from "./flow";
import { isOutOfFlow, mayShow } from "./in-view";
import { tag } from "./markup";
import type { Picture } from "./picture";
import { firstTextRulesOf, type Generated, generatedOf, markerOf, rulesOf } from "./pseudo";
import { isDark, scrollerOf } from "./region";
import { copyReplaced, isReplaced } from "./replaced";
import { placeScrollbars } from "./scrollbars";
import { type BoxMarkup, grow, inset, intersection, type PaintPhase, place, plainBox, type Space } from "./space";
import { backgroundCss, borderCss, edgeCss, effectCss, overflowCss, paintCss } from "./styles";
import { copySvgOrMath, isSvgOrMath } from "./svg";
import { fontCss, languageOf, placeText } from "./text";
import { transformOf } from "./transform";

/** A box this far outside the view may still cast its shadow into it. */
const SHADOW_REACH = 40;

/** An element while it is copied. */
interface Box {
  element: Element;
  style: CSSStyleDeclaration;
  rect: Rect;
  /** Its inside, starting at its border box. */
  space: Space;
  /** The styles that any kind of copy has. */
  css: string;
  isRotated?: boolean;
}

/** The space of a picture of `part`, which is in client coordinates. */
export function spaceOf(part: Rect): Space {
  const view = grow(part, SHADOW_REACH);
  return { x: part.x, y: part.y, scaleX: 1, scaleY: 1, view, clip: view, topLayer: [] };
}

/** The background of the root, or else of the body, covers the canvas: https://drafts.csswg.org/css-backgrounds/#special-backgrounds */
function canvasBackgroundSourceOf(owner: Document): Element {
  return backgroundCss(styleOf(owner.documentElement)) || !owner.body ? owner.documentElement : owner.body;
}

/** A part of a document: its canvas, its root, and its top layer. */
export function placeDocument(owner: Document, part: Rect, picture: Picture): string {
  const space = spaceOf(part);
  const root = owner.documentElement;
  const { innerWidth, innerHeight } = viewOf(owner);
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };

  const source = picture.cached(canvasBackgroundSourceOf, owner);
  const area = styleOf(source).backgroundAttachment.includes("fixed") ? viewport : root.getBoundingClientRect();
  // The background is placed by the padding box, and a transparent border spreads it over the rest.
  const gaps = [
    area.y - part.y,
    part.x + part.width - area.x - area.width,
    part.y + part.height - area.y - area.height,
    area.x - part.x,
  ];
  const [top = 0, right, bottom, left] = gaps.map((gap) => Math.max(0, Math.ceil(gap)));
  const spread = `border:solid transparent;border-width:${top}px ${right}px ${bottom}px ${left}px;background-attachment:scroll;background-clip:border-box;`;
  const canvas = picture.classOf(
    source,
    `${backgroundCss(styleOf(source))}${spread}position:relative;z-index:-2147483647`,
  );
  let markup = place(space, grow(area, top, right, bottom, left), "block", plainBox({ class: canvas }));
  markup += place(space, part, "block", plainBox({ style: "isolation:isolate" }, placeElement(root, space, picture)));

  for (const element of space.topLayer) {
    const backdrop = styleOf(element, "::backdrop");
    const name = picture.classOf(element, backgroundCss(backdrop) + effectCss(backdrop));
    const layer = place(space, viewport, "block", plainBox({ class: name })) + placeBox(element, space, picture);
    markup += place(space, part, "block", plainBox({ style: "position:relative;z-index:0" }, layer));
  }
  return markup;
}

function placeElement(element: Element, space: Space, picture: Picture): string {
  const rect = element.getBoundingClientRect();
  if (!mayShow(element, rect, space)) return "";
  const style = styleOf(element);
  const { display } = style;
  if (display === "none" || element.localName === "br") return "";
  if (display === "contents") return placeChildren(element, space, picture);
  // Such as the content of <noscript>, which has a style but no box.
  if (!rect.width && !rect.height && !element.checkVisibility()) return "";
  if (isOutOfFlow(style) && isOnTopLayer(element)) {
    space.topLayer.push(element);
    return "";
  }
  return placeBox(element, space, picture, style, rect);
}

function placeChildren(parent: Element, space: Space, picture: Picture): string {
  let markup = "";
  for (const child of drawnChildrenOf(parent)) {
    if (isText(child)) markup += placeText(child, parent, space, picture);
    else if (isElement(child)) markup += placeElement(child, space, picture);
  }
  return markup;
}

function laysOutItems(parent: Element, picture: Picture): boolean {
  const { display } = styleOf(parent);
  const outer = display === "contents" && parentOf(parent);
  return outer ? picture.cached(laysOutItems, outer) : /flex|grid/.test(display);
}

function phaseOf(element: Element, style: CSSStyleDeclaration, picture: Picture): PaintPhase {
  if (isOutOfFlow(style)) return "block";
  const parent = parentOf(element);
  if (parent && picture.cached(laysOutItems, parent)) return "item";
  return style.float !== "none" || style.display.startsWith("inline-") ? "float" : "block";
}

export function placeBox(
  element: Element,
  outer: Space,
  picture: Picture,
  style = styleOf(element),
  rect: Rect = element.getBoundingClientRect(),
): string {
  const transform = transformOf(element, style, rect, outer);
  if (transform.isIn3D) picture.miss("perspective", element);
  const space = {
    ...outer,
    x: rect.x,
    y: rect.y,
    scaleX: outer.scaleX * transform.scaleX,
    scaleY: outer.scaleY * transform.scaleY,
    clip: isOutOfFlow(style) ? outer.view : outer.clip,
  };
  // With no offsets, a positioned copy stays where its margins put it, and is clipped and stacked as the original is.
  const position = `position:${style.position.replace("sticky", "relative")};`;
  const css = position + transform.css + effectCss(style);
  const markup = copyBox({ element, style, rect, space, css, isRotated: transform.isRotated }, picture);
  return place(outer, transform.rect, phaseOf(element, style, picture), markup);
}

function copyBox(box: Box, picture: Picture): BoxMarkup {
  const { element, style, space } = box;
  const leafCss = `${box.css}display:block;`;
  if (isFrame(element) && element.contentDocument?.documentElement)
    return copyFrame(box, element.contentDocument, picture);
  if (isReplaced(element)) return copyReplaced(element, leafCss, picture);
  if (isSvgOrMath(element)) return copySvgOrMath(element, leafCss, picture, flowChildren, space.clip);
  const generated = generatedOf(element, picture);
  if (hasScrolledText(element)) return copyScrolledTextArea(box, element, picture);
  if (isControl(element)) return copyControl(element, leafCss, rulesOf(generated), picture);
  if (seemsClosed(element)) picture.miss("shadow", element);

  const firstText = firstTextRulesOf(element, style, picture);
  const needsLayout =
    generated.some((one) => one.needsLayout) || Object.keys(firstText).length > 0 || hasEllipsis(element, style);
  const flows =
    box.isRotated ||
    (needsLayout && !/^(inline$|table)/.test(style.display.replace("table-cell", "")) && canFlow(element));
  return flows
    ? copyWithLayout(box, { ...rulesOf(generated), ...firstText }, picture)
    : copyWithPlacedContent(box, generated, picture);
}

const hasEllipsis = (element: Element, style: CSSStyleDeclaration) =>
  style.overflowX !== "visible" &&
  (style.webkitLineClamp !== "none" || (style.textOverflow !== "clip" && element.scrollWidth > element.clientWidth));

/** A custom element that takes up space with nothing in it, and no background to show. */
function seemsClosed(element: Element): boolean {
  if (!element.localName.includes("-") || element.shadowRoot || element.firstChild) return false;
  return !!viewOf(element).customElements.get(element.localName) && styleOf(element).backgroundImage === "none";
}

function copyWithLayout({ element, style, css }: Box, pseudos: Record<string, string>, picture: Picture): BoxMarkup {
  const isButton = element.localName === "button";
  const paint = isButton ? controlPaintCss(element, style) : paintCss(style);
  const cell =
    style.display === "table-cell"
      ? `display:block;align-content:${style.verticalAlign.replace("middle", "center")};`
      : "";
  const own = `${paint}${overflowCss(style)}${contentLayoutCss(element, style, picture)}${cell}list-style:none`;
  const attributes = {
    class: picture.classOf(element, css + own, pseudos),
    lang: languageOf(element),
    disabled: element.matches(":disabled"),
  };
  const content = markerOf(element, style, picture) + flowChildren(element, picture);
  return (geometry) => tag(isButton ? "button" : "w-box", { ...attributes, style: geometry }, content);
}

const at = (space: Space, { x, y }: Rect): Space => ({ ...space, x, y });

function copyWithPlacedContent(
  { element, style, rect, space, css }: Box,
  generated: Generated[],
  picture: Picture,
): BoxMarkup {
  const paddingBox = inset(rect, style.borderWidth, space);
  const contentBox = inset(paddingBox, style.padding, space);
  const decorations = placeDecorations(element, style, rect, space, picture);
  const inner = at(space, decorations === undefined ? contentBox : rect);
  let own = decorations === undefined ? ownPaintCss(element, style, picture) : `border-radius:${style.borderRadius};`;

  let scrollbars = "";
  const { overflow, contain } = style;
  if (overflow !== "visible" && !/^(inline|table-.*(row|group))$/.test(style.display) && !lendsOverflow(element)) {
    own += overflowCss(style);
    if (!overflow.includes("visible")) inner.clip = intersection(inner.clip, grow(paddingBox, SHADOW_REACH));
    if (/auto|scroll/.test(overflow)) scrollbars = placeScrollbars(element, paddingBox, inner, picture);
  }
  if (contain !== "none") own += `contain:${contain};`;

  const marker = markerOf(element, style, picture);
  const content = [
    decorations ?? "",
    marker && place(inner, contentBox, "block", plainBox({}, marker)),
    ...generated.map((one) => (one.needsLayout ? placeGenerated(element, style, one, contentBox, inner, picture) : "")),
    style.contentVisibility === "hidden" ? "" : placeChildren(element, inner, picture),
    scrollbars,
  ];
  const positioned = rulesOf(generated.filter((one) => one.isOutOfFlow));
  return plainBox({ class: picture.classOf(element, css + own, positioned) }, content.join(""));
}

function ownPaintCss(element: Element, style: CSSStyleDeclaration, picture: Picture): string {
  const isOnCanvas = element === picture.cached(canvasBackgroundSourceOf, element.ownerDocument);
  return isOnCanvas ? borderCss(style) + edgeCss(style) : paintCss(style);
}

/** More than any pseudo-element adds to the height of a line, so that none moves its baseline. */
const LINE_SLACK = 200;

/** Puts ::before at the start of an element's content, and ::after at its end. */
function placeGenerated(
  element: Element,
  style: CSSStyleDeclaration,
  { pseudo, css }: Generated,
  contentBox: Rect,
  space: Space,
  picture: Picture,
): string {
  const isBefore = pseudo === "::before";
  const box = (layout: string) =>
    plainBox({ class: picture.classOf(element, layout + fontCss(element, style, picture), { [pseudo]: css }) });
  if (style.display !== "inline") {
    const { scrollLeft, scrollTop, scrollHeight, clientHeight } = element;
    const content = { ...contentBox, x: contentBox.x - scrollLeft, y: contentBox.y - scrollTop };
    if (style.overflowY !== "visible") content.height += scrollHeight - clientHeight;
    const end = /flex/.test(style.display) ? "justify-content:end;" : "align-content:end;";
    const layout = contentLayoutCss(element, style, picture).replace(
      /^display:(list-item|table[\w-]*)/,
      "display:block",
    );
    return place(space, content, "block", box(layout + (isBefore ? "" : end)));
  }
  const fragments = element.getClientRects();
  const fragment = fragments[isBefore ? 0 : fragments.length - 1];
  if (!fragment) return "";
  const line = grow(inset(inset(fragment, style.borderWidth, space), style.padding, space), LINE_SLACK, 0);
  return place(
    space,
    line,
    "block",
    box(`white-space:nowrap;line-height:${line.height / space.scaleY}px;text-align:${isBefore ? "start" : "end"};`),
  );
}

function copyScrolledTextArea(
  { style, rect, space, css }: Box,
  area: HTMLTextAreaElement,
  picture: Picture,
): BoxMarkup {
  const paddingBox = inset(rect, style.borderWidth, space);
  const content =
    place(space, rect, "block", copyControl(area, "display:block;", {}, picture)) +
    place(
      space,
      paddingBox,
      "block",
      plainBox({ style: "position:relative;overflow:hidden" }, scrolledTextOf(area, picture)),
    ) +
    placeScrollbars(area, paddingBox, space, picture);
  return plainBox({ class: picture.classOf(area, css) }, content);
}

function copyFrame({ element, style, css }: Box, owner: Document, picture: Picture): BoxMarkup {
  const { innerWidth, innerHeight } = viewOf(owner);
  const viewport = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const space = spaceOf(viewport);
  // A frame is transparent unless its colour scheme differs: https://drafts.csswg.org/css-color-adjust/#color-scheme-effect
  const isInnerDark = isDark(owner.documentElement);
  const canvas = isInnerDark === isDark(element) ? "" : `background:${isInnerDark ? "#121212" : "#fff"}`;
  const isShown = style.visibility === "visible" && innerWidth > 0 && innerHeight > 0;
  const page = isShown
    ? placeDocument(owner, viewport, picture) + placeScrollbars(scrollerOf(owner), viewport, space, picture)
    : "";
  const content = place(space, viewport, "block", plainBox({ style: `contain:paint;${canvas}` }, page));
  return plainBox({ class: picture.classOf(element, `${css}${paintCss(style)}overflow:hidden`) }, content);
}
