import type { Stroke } from "../wire.gen";
import { hasRange, isTextField, selectionOf } from "./editing";
import { held } from "./events";

/** How much of the text ahead of the caret each unit passes. Any other unit passes all of it. */
const SPANS: Record<string, RegExp> = {
  word: /^\s*([\p{L}\p{N}_]+|\S?)/u,
  lineboundary: /^.*/,
};

function offsetAfter(text: string, from: number, direction: number, unit: string): number {
  if (unit === "line") {
    const column = from - offsetAfter(text, from, -1, "lineboundary");
    const next = offsetAfter(text, from, direction, "lineboundary") + direction;
    if (next < 0 || next > text.length) return next - direction;
    const start = offsetAfter(text, next, -1, "lineboundary");
    return Math.min(start + column, offsetAfter(text, next, 1, "lineboundary"));
  }
  if (unit === "character") {
    const passed = new Intl.Segmenter().segment(text).containing(direction < 0 ? from - 1 : from);
    return from + direction * (passed?.segment.length ?? 0);
  }
  const ahead = direction < 0 ? [...text.slice(0, from)].reverse().join("") : text.slice(from);
  return from + direction * (SPANS[unit]?.exec(ahead)?.[0] ?? ahead).length;
}

/** Moves the caret or, with extend, the end of the selection. */
export function moveCaret(el: Element, { direction = 1, unit = "" }: Stroke, extend = held.shiftKey): void {
  // In Firefox, Selection.modify does not reach into a field.
  if (!hasRange(el)) {
    const granularity = unit === "page" ? "documentboundary" : unit;
    selectionOf(el).modify(extend ? "extend" : "move", direction < 0 ? "backward" : "forward", granularity);
    return;
  }
  const { selectionStart: start, selectionEnd: end } = el;
  const [anchor, caret] = el.selectionDirection === "backward" ? [end, start] : [start, end];
  const collapses = !extend && start < end && unit === "character";
  const to = collapses ? (direction < 0 ? start : end) : offsetAfter(el.value, caret, direction, unit);
  const from = extend ? anchor : to;
  el.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? "backward" : "forward");
}

export function selectAll(el: Element): void {
  if (isTextField(el)) el.select();
  else el.ownerDocument.execCommand("selectAll");
}

export const caretToEnd = (el: Element) => moveCaret(el, { unit: "documentboundary" }, false);

/** What pressing the pointer does to the selection: one press places the caret, two select a word. */
export function placeCaret(el: Element, x: number, y: number, presses: number): void {
  const doc = el.ownerDocument;
  const place = doc.caretPositionFromPoint?.(x, y);
  const range = place ? undefined : doc.caretRangeFromPoint(x, y);
  const node = place?.offsetNode ?? range?.startContainer;
  const offset = place?.offset ?? range?.startOffset ?? 0;
  if (isTextField(el)) {
    if (node === el && hasRange(el)) el.setSelectionRange(offset, offset);
    else caretToEnd(el);
  } else if (node && el.contains(node) && !node.nodeName.match(/INPUT|TEXTAREA/)) {
    if (held.shiftKey && selectionOf(el).rangeCount) selectionOf(el).extend(node, offset);
    else selectionOf(el).collapse(node, offset);
  } else return;
  if (presses > 1) {
    moveCaret(el, { unit: "word" }, false);
    moveCaret(el, { unit: "word", direction: -1 }, true);
  }
}
