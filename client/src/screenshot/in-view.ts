// Which elements can show in the picture. One that cannot is not copied, and neither is its content.
import { ownElements, styleOf } from "../dom/tree";
import type { Rect } from "../wire.gen";
import { overlap, type Space } from "./space";

export const isOutOfFlow = (style: CSSStyleDeclaration): boolean => /^(absolute|fixed)$/.test(style.position);

export function mayShow(element: Element, rect: Rect, { clip, view }: Space): boolean {
  // What has no box of its own may still hold something.
  if (overlap(rect, clip) || (!rect.width && !rect.height)) return true;
  const mayOverflowIntoView = rect.x < clip.x + clip.width && rect.y < clip.y + clip.height;
  if (mayOverflowIntoView) {
    const content = {
      x: rect.x,
      y: rect.y,
      width: Math.max(rect.width, element.scrollWidth),
      height: element.scrollHeight,
    };
    if (overlap(content, clip)) return true;
  }
  return hasOutOfFlowBoxIn(element, view);
}

/** A dialog or a toast may be anywhere in the tree. Only a style tells, so this reads one of each element. */
function hasOutOfFlowBoxIn(element: Element, view: Rect): boolean {
  const style = styleOf(element);
  if (!element.checkVisibility({ contentVisibilityAuto: true })) {
    if (style.display !== "contents") return false;
  } else if (isOutOfFlow(style) && !ownElements.has(element)) {
    const rect = element.getBoundingClientRect();
    if (!rect.width || !rect.height || overlap(rect, view)) return true;
  }
  if (element.localName === "svg" || element.localName === "select") return false;
  for (const parent of element.shadowRoot ? [element, element.shadowRoot] : [element]) {
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      if (hasOutOfFlowBoxIn(child, view)) return true;
    }
  }
  return false;
}
