// https://w3c.github.io/edit-context/#handle-input-for-editcontext

import type { View } from "../instrument/wrap";
import type { EditContext } from "../outline/drawn-editors";
import { offsetAfter } from "./text-offsets";

type WithTextUpdate = View & { TextUpdateEvent: new (type: string, init: object) => Event };

/** The browser inserts typed text and deletes. Every other edit is left to the page's beforeinput handler. */
export function updateEditContext(context: EditContext, view: View, inputType: string, text = ""): void {
  const deletion = /^delete(Content|Word)(Backward|Forward)$/.exec(inputType);
  if (!deletion && inputType !== "insertText") return;
  let start = Math.min(context.selectionStart, context.selectionEnd);
  let end = Math.max(context.selectionStart, context.selectionEnd);
  if (deletion && start === end) {
    const unit = deletion[1] === "Word" ? "word" : "character";
    if (deletion[2] === "Backward") start = offsetAfter(context.text, start, -1, unit);
    else end = offsetAfter(context.text, end, 1, unit);
    if (start === end) return;
  }
  const caret = start + text.length;
  context.updateText(start, end, text);
  context.updateSelection(caret, caret);
  const update = { text, updateRangeStart: start, updateRangeEnd: end, selectionStart: caret, selectionEnd: caret };
  context.dispatchEvent(new (view as WithTextUpdate).TextUpdateEvent("textupdate", update));
}
