// Each of the browser's own edits lays the field out, which takes ten times as long as a key's events. So while the
// page leaves a field's text alone, the middle of a run of characters is set directly. The last then has the browser
// make the whole run as one edit, so that undo, validity and the change event are those of typed text.
// The first is the browser's too: should the page move the focus then, only that puts change before blur.

import { focused } from "../dom/tree";
import { edit, execute, hasRange, offer } from "./editing";
import { dispatch } from "./events";

/** A field as it was before the run, and the text that has replaced its selection since. */
let run: { field: Element; value: string; start: number; end: number; text: string } | undefined;

/** Inserts a character at the caret. `more` says that another follows. */
export function write(text: string, more?: boolean): void {
  const field = focused();
  const inputType = "insertText";
  // A URL field trims the text that a script sets.
  if (!hasRange(field) || field.type === "url") edit(inputType, inputType, text);
  else if (offer(field, inputType, text)) {
    const { value, selectionStart: start, selectionEnd: end, maxLength } = field;
    if (
      run?.field !== field ||
      value !== run.value.slice(0, run.start) + run.text + run.value.slice(run.end) ||
      start !== end ||
      start !== run.start + run.text.length ||
      (maxLength >= 0 && value.length + text.length > maxLength)
    ) {
      run = more ? { field, value, start, end, text } : undefined;
      execute(field, inputType, text);
      return;
    }
    run.text += text;
    if (more) field.setRangeText(text, start, end, "end");
    else {
      field.setRangeText(run.value.slice(run.start, run.end), run.start, end, "select");
      execute(field, inputType, run.text, true);
      run = undefined;
    }
    dispatch(field, "Input", "input", { inputType, data: text, cancelable: false });
  }
}
