// A copy cannot scroll. The renderer makes up for that by wrapping what has scrolled, which breaks flex and grid layouts,
// and by moving fixed and sticky boxes to the root, out of their ancestors' clips, opacity and stacking.
// This undoes both, and scrolls by negative margins, under which the browser itself places those boxes rightly.
import { holds, isOnTopLayer, lendsOverflow } from "../dom/containing-block";
import { closest, isElement, isTag, parentOf, styleOf } from "../dom/tree";
import type { Rect } from "../wire.gen";
import { firstInFlow, fitPruned } from "./pruned";
import { viewportOf } from "./region";

/** Each node's copy. */
type Copies = Map<Element, HTMLElement>;

const words = (text: string) => text.split(" ");
const PLACEMENT = words(
  "position top right bottom left margin width height box-sizing transform translate rotate scale",
);
const INNER_LAYOUT = words(
  "flex-direction flex-wrap align-items align-content justify-items justify-content row-gap column-gap grid-template-columns grid-template-rows grid-template-areas grid-auto-flow grid-auto-rows grid-auto-columns column-count column-width",
);
const BACKGROUND = words("background-color background-image background-size background-position background-repeat");

function copyStyles(to: HTMLElement, from: CSSStyleDeclaration, properties: string[]): void {
  for (const property of properties) to.style.setProperty(property, from.getPropertyValue(property));
}

function shift(copy: HTMLElement, side: "top" | "right" | "bottom" | "left", by: number): void {
  if (by && copy.style[side] !== "auto") copy.style[side] = `calc(${copy.style[side]} + ${by}px)`;
}

function newBox(css: string): HTMLElement {
  const box = document.createElement("div");
  box.style.cssText = `all:unset;display:flow-root;${css}`;
  return box;
}

const sizeOf = ({ width, height }: Rect) => `width:${width}px;height:${height}px`;
const hasScrolled = (element: Element) => element.scrollTop || element.scrollLeft;

/** Returns what to draw: the root's copy, set in a window on the part if there is one. */
export function arrange(root: Element, copies: Copies, part?: Rect): HTMLElement {
  const rootCopy = copies.get(root) as HTMLElement;
  const elements = [...copies].filter(([, copy]) => copy.style);
  const scrolled = elements.filter(([source]) => hasScrolled(source));
  for (const [, copy] of scrolled) {
    const wrapper = [...copy.childNodes]
      .filter(isElement)
      .find((child) => (child as HTMLElement).style?.willChange === "transform" && !child.className);
    wrapper?.replaceWith(...wrapper.childNodes);
  }

  const view = viewportOf(root.ownerDocument);
  const lifted: Element[] = [];
  for (const [source, copy] of elements) {
    const style = styleOf(source);
    // The renderer drops the margins of these.
    if (isTag(source, "pre") && source !== root) copyStyles(copy, style, ["margin-top", "margin-block-start"]);
    // It gives a text area its outer size.
    if (isTag(source, "textarea")) copy.style.boxSizing = "border-box";
    fitPruned(source, copy, (child) => copies.has(child));
    if (source === root || !/fixed|sticky|absolute/.test(style.position) || style.display === "none") continue;
    copyStyles(copy, style, PLACEMENT);
    if (isOnTopLayer(source)) lifted.push(source);
    else if (style.position !== "absolute") putBack(source, copies, rootCopy);
    place(source, copy, root, view, part ?? view);
  }
  for (const [source, copy] of scrolled) if (!lendsOverflow(source)) scroll(source, copy);
  return part ? stage(root, copies, lifted, view, part) : rootCopy;
}

function putBack(source: Element, copies: Copies, rootCopy: HTMLElement): void {
  const copy = copies.get(source) as HTMLElement;
  const parent = copies.get(closest(parentOf(source), (box) => copies.has(box)) as Element);
  const gap = styleOf(source).position === "sticky" && parent?.querySelector(":scope>[data-snap-ph]");
  if (gap) gap.replaceWith(copy);
  else if (copy.parentNode === rootCopy) {
    let next = source.nextElementSibling;
    while (next && copies.get(next)?.parentNode !== parent) next = next.nextElementSibling;
    parent?.insertBefore(copy, (next && copies.get(next)) ?? null);
  }
}

/** Moves a box by the scrolling that margins do not pass on to it. */
function place(source: Element, copy: HTMLElement, root: Element, view: Rect, part: Rect): void {
  const { position } = styleOf(source);
  const isScroller = (box: Element) => /auto|scroll|hidden/.test(styleOf(box).overflow) && !lendsOverflow(box);
  const isHolder = position === "sticky" ? isScroller : (box: Element) => holds(box, position);
  const holder = isOnTopLayer(source) ? root : closest(parentOf(source), (box) => box === root || isHolder(box));
  let [across, down] = [0, 0];
  if (holder && !lendsOverflow(holder)) {
    if (position !== "sticky") [across, down] = [-holder.scrollLeft, -holder.scrollTop];
  } else if (position !== "absolute" && (holder === root || position === "sticky")) {
    [across, down] = [view.x - part.x, view.y - part.y];
    shift(copy, "right", part.width - view.width - across);
    shift(copy, "bottom", part.height - view.height - down);
  }
  shift(copy, "left", across);
  shift(copy, "top", down);
  if (position !== "sticky") copy.style.right = copy.style.bottom = "auto";
}

function scroll(source: Element, copy: HTMLElement): void {
  if (/^(textarea|input|select)$/.test(source.localName)) return;
  const style = styleOf(source);
  const length = (property: string) => parseFloat(style.getPropertyValue(property));
  const layout = /flex|grid/.exec(style.display)?.[0];
  const { scrollLeft, scrollTop, scrollHeight, clientWidth, clientHeight } = source;
  // A reversed column counts up from its end.
  const down = scrollTop < 0 ? scrollHeight - clientHeight + scrollTop : scrollTop;
  const content = newBox(`margin:${-down}px ${scrollLeft}px 0 ${-scrollLeft}px`);
  content.style.width = `${clientWidth - length("padding-left") - length("padding-right")}px`;
  content.style.height = `${scrollHeight - length("padding-top") - length("padding-bottom")}px`;
  content.style.display = layout ?? "flow-root";
  copyStyles(content, style, INNER_LAYOUT);
  content.append(...copy.childNodes);
  copy.append(content);
  const { offsetWidth, offsetHeight } = source as HTMLElement;
  const display = style.display.startsWith("inline") ? "inline-block" : "block";
  Object.assign(copy.style, {
    display,
    columns: "auto",
    maxWidth: "none",
    maxHeight: "none",
    minWidth: "0",
    minHeight: "0",
    boxSizing: "border-box",
    width: `${offsetWidth}px`,
    height: `${offsetHeight}px`,
  });
}

/** Builds what a browser has around a root: a window, the canvas with its background, and the top layer. */
function stage(root: Element, copies: Copies, lifted: Element[], view: Rect, part: Rect): HTMLElement {
  const rootCopy = copies.get(root) as HTMLElement;
  const box = root.getBoundingClientRect();
  const origin = { x: box.x + view.x, y: box.y + view.y, width: box.width, height: box.height };
  // The renderer shows the part at its distance from the root's corner.
  const port = newBox(
    `${sizeOf(part)};overflow:hidden;transform:translate(${part.x - origin.x}px,${part.y - origin.y}px);direction:ltr`,
  );
  const page = newBox(`${sizeOf(view)};position:relative;left:${-part.x}px;top:${-part.y}px`);
  page.append(rootCopy);
  port.append(backdropOf(root, copies, origin, view, part), page);

  // The renderer drops the margins that it takes to lie outside the root, but a document's root contains them.
  copyStyles(rootCopy, styleOf(root), ["margin"]);
  for (let inner = firstInFlow(root); inner; inner = firstInFlow(inner)) {
    const copy = copies.get(inner);
    if (!copy) break;
    copyStyles(copy, styleOf(inner), ["margin-top"]);
  }
  rootCopy.style.position = styleOf(root).position;
  if (styleOf(root).display === "block") rootCopy.style.display = "flow-root";

  for (const old of rootCopy.querySelectorAll("[data-sd-backdrop]")) old.remove();
  for (const source of lifted) {
    const veil = newBox("position:fixed;inset:0;z-index:2147483647");
    copyStyles(veil, styleOf(source, "::backdrop"), [...BACKGROUND, "opacity"]);
    const copy = copies.get(source) as HTMLElement;
    copy.style.zIndex = veil.style.zIndex;
    page.append(veil, copy);
  }
  return port;
}

/** The background of the root, or else of the body, covers the whole canvas but is placed by the root's box. */
function backdropOf(root: Element, copies: Copies, origin: Rect, view: Rect, part: Rect): HTMLElement {
  const isBare = ({ backgroundColor, backgroundImage }: CSSStyleDeclaration) =>
    backgroundImage === "none" && backgroundColor === "rgba(0, 0, 0, 0)";
  const source = isBare(styleOf(root)) ? (root.ownerDocument.body ?? root) : root;
  const area = styleOf(source).backgroundAttachment.includes("fixed") ? view : origin;
  const [left, top] = [area.x - part.x, area.y - part.y];
  const reach = [top, part.width - left - area.width, part.height - top - area.height, left].map(
    (gap) => `${Math.max(gap, 0)}px`,
  );
  const backdrop = newBox(
    `${sizeOf(area)};position:absolute;z-index:-2147483647;left:${Math.min(left, 0)}px;top:${Math.min(top, 0)}px;border:solid transparent;border-width:${reach.join(" ")}`,
  );
  copyStyles(backdrop, styleOf(source), BACKGROUND);
  const copy = copies.get(source);
  // The copy has its images inlined.
  if (copy?.style.backgroundImage) backdrop.style.backgroundImage = copy.style.backgroundImage;
  if (copy) copy.style.background = "none";
  return backdrop;
}
