// What an element's box does to its content: hides it, fades it or scrolls it.
import { childrenOf, isCollapsed, isElement, isVisible, styleOf } from "../dom/tree";
import { isEditorMachinery, TERMINAL_ROWS } from "./drawn-editors";

export const isInertOrAriaHidden = (element: Element): boolean =>
  element.hasAttributes() && element.matches(`[aria-hidden=true]:not(${TERMINAL_ROWS}),[inert]`);

/** Reads each style once: those reads are most of what a walk costs. */
export function boxOf(element: Element, style: CSSStyleDeclaration, display = style.display) {
  const { overflow } = style;
  const isTransparent = style.opacity === "0" && !element.getAnimations().length;
  const isHidden =
    isInertOrAriaHidden(element) ||
    isEditorMachinery(element) ||
    style.contentVisibility === "hidden" ||
    (isTransparent && style.pointerEvents === "none");
  const collapsed = !isHidden && isCollapsed(element, { overflow, display });
  const scrolls =
    /(auto|scroll)$/.test(overflow) &&
    element.scrollHeight > element.clientHeight + 1 &&
    !element.matches("html,body,textarea,select");
  return { isTransparent, isCollapsed: collapsed, isOmitted: isHidden || collapsed, scrolls, overflow };
}

/** How far into a collapsed box fixed elements are looked for. A closed accordion may hold a whole page. */
const MAX_FIXED_DEPTH = 3;

/** The fixed elements in a collapsed box, which it does not clip: a dialog in a portal of no height. */
export function fixedDescendantsOf(box: Element, depth = MAX_FIXED_DEPTH): Element[] {
  return childrenOf(box)
    .filter(isElement)
    .flatMap((child) => {
      const style = styleOf(child);
      if (style.position === "fixed") return isVisible(child) ? child : [];
      const inner = boxOf(child, style);
      const isSearched = depth > 1 && (inner.isCollapsed || !inner.isOmitted);
      return isSearched ? fixedDescendantsOf(child, depth - 1) : [];
    });
}
