// Each of the browser's own edits lays the field out, which takes ten times as long as a key's events. So a run of
// characters is set directly, for as long as the page leaves the field's text alone. The last then has the browser
// make the whole run as one edit, so that undo, validity and the change event are those of typed text.
import { edit, execute, hasRange, offer, type RangedField } from "./editing";
import { dispatch } from "./events";
import { focused } from "./focus";

const INSERT = "insertText";

/** A field as it was before the run, and the text that has replaced its selection since. */
interface Run {
  field: Element;
  value: string;
  start: number;
  end: number;
  text: string;
}

let run: Run | undefined;

function isIntact(run: Run, value: string, start: number, end: number): boolean {
  const head = run.value.slice(0, run.start) + run.text;
  return start === head.length && end === start && value === head + run.value.slice(run.end);
}

/** Inserts a character at the caret. `more` says that another follows. */
export function write(text: string, more?: boolean): void {
  const field = focused();
  // A URL field trims the text that a script sets.
  if (!hasRange(field) || field.type === "url") edit(INSERT, INSERT, text);
  else if (offer(field, INSERT, text)) insert(field, text, more);
}

function insert(field: RangedField, text: string, more?: boolean): void {
  const { value, selectionStart: start, selectionEnd: end, maxLength } = field;
  // Only the browser's own edit keeps to the limit, and a page often moves the focus on once it is reached.
  const isLast = !more || (maxLength >= 0 && value.length - (end - start) + text.length >= maxLength);
  const earlier = run?.field === field && isIntact(run, value, start, end) ? run : undefined;
  run = undefined;
  if (!isLast) {
    run = earlier ?? { field, value, start, end, text: "" };
    run.text += text;
    field.setRangeText(text, start, end, "end");
  } else if (earlier) {
    field.setRangeText(earlier.value.slice(earlier.start, earlier.end), earlier.start, end, "select");
    execute(field, INSERT, earlier.text + text, true);
  } else {
    execute(field, INSERT, text);
    return;
  }
  dispatch(field, "Input", "input", { inputType: INSERT, data: text, cancelable: false });
}
