import { findRendered } from "../locate/find";
import type { TextArgs, Texts } from "../wire.gen";
import { sliceText, textLength, textOf } from "./text";

export function readText({ selector, offset = 0, budget }: TextArgs): Texts {
  const { shown, hidden } = findRendered(selector);
  const texts: Texts = { matches: [], total: shown.length, hidden, size: 0 };
  let start = 0;
  for (const element of shown) {
    const text = textOf(element);
    const end = start + textLength(text);
    const from = Math.max(start, offset);
    if (end < offset) texts.before = (texts.before ?? 0) + 1;
    else if (start < offset + budget) texts.matches.push(sliceText(text, from - start, offset + budget - from));
    texts.size = end;
    start = end + 1;
  }
  return texts;
}
