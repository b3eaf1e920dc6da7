// A field sends one change event for all that was typed, on Enter or when it loses the focus.
import { dispatchChange } from "./events";

/** For a field being typed in: its value before that or, once the event is sent, at that time. */
const edits = new WeakMap<EventTarget, { value: string; isSent: boolean }>();

const valueIn = (field: EventTarget) => (field as HTMLInputElement).value;

/** Call before changing a field's text. */
export function beginEdit(field: Element): void {
  const isUnderWay = edits.get(field)?.isSent === false;
  if (!isUnderWay && field.matches("input,textarea")) edits.set(field, { value: valueIn(field), isSent: false });
}

/** Sends the change event that is due for what was typed in a field. */
export function commitEdit(field: Element): void {
  const edit = edits.get(field);
  if (!edit || edit.isSent || edit.value === valueIn(field)) return;
  edits.set(field, { value: valueIn(field), isSent: true });
  dispatchChange(field);
}

export const forgetEdit = (field: Element) => edits.delete(field);

/** The browser sends its own on leaving the field, and does not know when Enter has sent that one already. */
export function dropRepeatedChange(event: Event): void {
  if (!event.isTrusted || !event.target) return;
  const edit = edits.get(event.target);
  if (edit?.isSent && edit.value === valueIn(event.target)) event.stopImmediatePropagation();
  edits.delete(event.target);
}
