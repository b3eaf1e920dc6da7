// Whether an element is shown, given that its parent is.
import { isCollapsed, styleOf } from "../dom/tree";
import { isEditorMachinery } from "../outline/drawn-editors";

const VISIBLE = { visibilityProperty: true, opacityProperty: true };
/** How many descendants of an invisible or collapsed element are checked for showing all the same. */
const MAX_DESCENDANTS = 10;

export const isField = (element: Element) => /^(input|select|textarea|video|audio)$/.test(element.localName);

const isFading = (element: Element) =>
  element
    .getAnimations()
    .some(({ playState, effect }) => playState === "running" && effect?.getTiming().iterations === 1);

function hasVisibleDescendant(element: Element, test = (_descendant: HTMLElement) => true): boolean {
  const descendants = element.getElementsByTagName("*") as HTMLCollectionOf<HTMLElement>;
  for (let index = 0; index < MAX_DESCENDANTS; index++) {
    const descendant = descendants[index];
    if (descendant?.checkVisibility(VISIBLE) && test(descendant)) return true;
  }
  return false;
}

/** Text for screen readers, a pixel high, does not count. */
const escapesClipping = (descendant: HTMLElement, box: Element) =>
  /fixed|absolute/.test(styleOf(descendant).position) &&
  descendant.offsetHeight > 1 &&
  !box.contains(descendant.offsetParent);

/** Whether an element hides its content when it has no room. */
export const clipsContent = (element: Element) =>
  !/^(img|input|canvas|video|iframe|svg)$/.test(element.localName) && styleOf(element).overflow !== "visible";

export function isShown(element: Element, clips: boolean, wasAnimated: boolean): boolean {
  if (isEditorMachinery(element)) return false;
  // In WebKit a fade can end a rounding error short of 0, which counts as visible.
  const isFadedOut = wasAnimated && Number(styleOf(element).opacity) < 0.001;
  if (isFadedOut || !element.checkVisibility(VISIBLE)) {
    const style = styleOf(element);
    if (style.display === "contents") return true;
    if (!element.checkVisibility()) return false;
    if (style.visibility !== "visible") return hasVisibleDescendant(element);
    // A styled checkbox is transparent, and is shown all the same. So is what has only begun to fade in.
    return isField(element) || isFading(element);
  }
  if (!clips || !element.firstChild || !isCollapsed(element)) return true;
  return hasVisibleDescendant(element, (descendant) => escapesClipping(descendant, element));
}
