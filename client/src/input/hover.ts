import { HOVER_MARK } from "../dom/hover-mark";
import { WeakPath } from "./weak-path";
import { ruleWidener } from "./widen-rules";

const widenHoverRules = ruleWidener(":hover", `[${HOVER_MARK}]`, /:hover/);
const marked = new WeakPath();

function unmark(event: Event): void {
  if (!event.isTrusted) return;
  for (const element of marked.elements) element?.removeAttribute(HOVER_MARK);
  removeEventListener("pointermove", unmark, true);
}

/**
 * Gives these elements their :hover styles, until our pointer leaves them or the person moves theirs.
 * Returns the address of a style sheet that could not be read.
 */
export function markHovered(path: Element[]): string | null {
  marked.elements = path;
  for (const element of path) element.toggleAttribute(HOVER_MARK, true);
  addEventListener("pointermove", unmark, true);
  return widenHoverRules(path);
}
