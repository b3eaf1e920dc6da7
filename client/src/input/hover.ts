import { HOVER_MARK } from "../dom/hover-mark";
import { maskUrl } from "../journal/secrets";
import { note } from "./notes";
import { widener } from "./sheets";

const widenHover = widener(":hover", `[${HOVER_MARK}]`, /:hover/);
let marked: Element[] = [];

function unmark(event: Event): void {
  if (!event.isTrusted) return;
  for (const el of marked.splice(0)) el.removeAttribute(HOVER_MARK);
  removeEventListener("pointermove", unmark, true);
}

/** Gives these elements their :hover styles, until our pointer leaves them or the person moves theirs. */
export function markHovered(path: Element[]): void {
  const unread = widenHover(path);
  if (unread) note("hover-styles", maskUrl(unread));
  marked = [...path];
  for (const el of path) el.toggleAttribute(HOVER_MARK, true);
  addEventListener("pointermove", unmark, true);
}
