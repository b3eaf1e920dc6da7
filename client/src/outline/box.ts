// What an element's box does to its content: hides it, fades it or scrolls it.
import { childrenOf, isCollapsed, isElement, isVisible, styleOf } from "../dom/tree";

export const isInertOrAriaHidden = (element: Element): boolean =>
  element.hasAttributes() && element.matches("[aria-hidden=true],[inert]");

/** Reads each style once: those reads are most of what a walk costs. */
export function boxOf(element: Element, style: CSSStyleDeclaration, display = style.display) {
  const { overflow } = style;
  const isFaded = style.opacity === "0" && !element.getAnimations().length;
  const isWithheld =
    isInertOrAriaHidden(element) || style.contentVisibility === "hidden" || (isFaded && style.pointerEvents === "none");
  const isShut = !isWithheld && overflow !== "visible" && isCollapsed(element, { overflow, display });
  const scrolls =
    /(auto|scroll)$/.test(overflow) &&
    element.scrollHeight > element.clientHeight + 1 &&
    !element.matches("html,body,textarea,select");
  return { isFaded, isShut, isLeftOut: isWithheld || isShut, scrolls, overflow };
}

/** How far into a shut box fixed elements are looked for. A closed accordion may hold a whole page. */
const ESCAPE_DEPTH = 3;

/** The fixed elements in a shut box, which it does not clip: a dialog in a portal of no height. */
export function escapeesOf(box: Element, depth = ESCAPE_DEPTH): Element[] {
  return childrenOf(box)
    .filter(isElement)
    .flatMap((child) => {
      const style = styleOf(child);
      if (style.position === "fixed") return isVisible(child) ? child : [];
      const { isLeftOut, isShut } = boxOf(child, style);
      return depth > 1 && (isShut || !isLeftOut) ? escapeesOf(child, depth - 1) : [];
    });
}
