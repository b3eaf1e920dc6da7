// Which elements take a click though they have no role that says so.
import { clickTargets } from "../instrument/click-listeners";
import { isRepeat } from "./shape";

/** Goes by the signs that a person or a keyboard has, and by handlers. React sets `onclick`. */
export function isClickable(element: Element, role: string, cursor: string, outerCursor: string): boolean {
  // A tab list or a panel takes focus only for the sake of what it holds.
  const takesFocus = role ? "" : ",[tabindex]:not([tabindex^='-'])";
  const hasSign =
    (cursor !== outerCursor && /pointer|grab|move/.test(cursor)) ||
    (element.hasAttributes() && element.matches(`[onclick],[draggable=true]${takesFocus}`)) ||
    ((!!(element as HTMLElement).onclick || listensForItself(element, role)) && !isReactRoot(element));
  return hasSign && !(element as HTMLLabelElement).control && !element.matches("html,body");
}

/** A listener on a list or a box of controls is there for what they hold. Data grids put one on every cell and handle. */
function listensForItself(element: Element, role: string): boolean {
  if (!clickTargets.has(element) || element.getElementsByTagName("*")[20]) return false;
  if (element.closest("a[href],button,label")) return false;
  if (role) return /^(row|columnheader|listitem|image|heading|paragraph|article)$/.test(role);
  if (!element.firstChild) return false;
  return isRepeat(element) || !element.querySelector("a,button,input,select,textarea,li,tr,[role]");
}

const isReactRoot = (element: Element) =>
  Object.keys(element).some((key) => /^_react(Listening|RootContainer)/.test(key));
