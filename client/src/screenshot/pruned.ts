// The renderer copies what lies outside the part as empty boxes, of about the right size.
import { childrenOf, isElement, isTag, styleOf } from "../dom/tree";

const isPruned = ({ style, firstChild }: HTMLElement) =>
  style?.visibility === "hidden" && style.maxHeight && !firstChild;

const elementsIn = (parent: Element): Element[] =>
  childrenOf(parent).flatMap((child) => (!isElement(child) ? [] : isTag(child, "slot") ? elementsIn(child) : [child]));

/** Corrects the empty boxes in a copy. The renderer does not say whose they are, so they are paired by order and size. */
export function fitPruned(parent: Element, parentCopy: HTMLElement, isCopied: (element: Element) => boolean): void {
  const boxes = ([...parentCopy.childNodes] as HTMLElement[]).filter(isPruned);
  if (!boxes[0]) return;
  let next = 0;
  for (const source of elementsIn(parent) as HTMLElement[]) {
    const box = boxes[next];
    if (box?.localName !== source.localName || isCopied(source)) continue;
    if (source.offsetHeight && source.offsetHeight !== parseFloat(box.style.maxHeight)) continue;
    if (!source.getClientRects()[0]) continue;
    keepRoom(source, box);
    next++;
  }
}

/** Makes an empty box take the very room of the full one, or all that follows it drifts. */
function keepRoom(source: Element, copy: HTMLElement): void {
  const { display } = styleOf(source);
  const { width, height } = source.getBoundingClientRect();
  const { style } = copy;
  // The renderer rounds sizes. Where they differ by more, a transform is at work.
  if (Math.abs(parseFloat(style.height) - height) < 1) style.height = style.minHeight = style.maxHeight = `${height}px`;
  if (Math.abs(parseFloat(style.width) - width) < 1) style.width = style.minWidth = style.maxWidth = `${width}px`;
  if (display === "block") keepInnerMargins(source, copy);
  if (!display.startsWith("inline")) return;
  // On a line, the gap to the box before is no margin, and a box without text sits higher.
  style.margin = styleOf(source).margin;
  if (source.textContent.trim()) copy.textContent = "\u200b";
}

/** An empty box must stand in for the margin that collapsed through the top of the full one. */
function keepInnerMargins(source: Element, copy: HTMLElement): void {
  const { top } = source.getBoundingClientRect();
  for (let inner = firstInFlow(source); inner?.getBoundingClientRect().top === top; inner = firstInFlow(inner)) {
    const { marginTop, display } = styleOf(inner);
    const isLarger = parseFloat(marginTop) > parseFloat(copy.style.marginTop || styleOf(source).marginTop);
    if (isLarger && display !== "inline") copy.style.marginTop = marginTop;
  }
}

function isInFlow(element: Element): boolean {
  const { display, position, float } = styleOf(element);
  return display !== "none" && float === "none" && !/absolute|fixed/.test(position);
}

export function firstInFlow(parent: Element): Element | null {
  let child = parent.firstElementChild;
  while (child && !isInFlow(child)) child = child.nextElementSibling;
  return child;
}
