import { viewOf } from "../page/tree";
import { willEdit } from "./change";
import { kindOf } from "./dom";
import { dispatch } from "./events";
import { focused } from "./focus";

export const isTextField = (el: Element): el is HTMLInputElement =>
  /^(text|textarea|search|email|url|tel|password|number)$/.test(kindOf(el)) && "select" in el;

export const isEditable = (el: Element): boolean =>
  isTextField(el) ? !el.readOnly : !!(el as HTMLElement).isContentEditable;

export const selectionOf = (el: Element) => el.ownerDocument.getSelection() as Selection;

/** Email and number fields keep their selection to themselves. */
export const hasRange = (el: Element): el is HTMLInputElement & { selectionStart: number; selectionEnd: number } =>
  isTextField(el) && el.selectionStart !== null;

export function selectedText(el: Element): string {
  return hasRange(el) ? el.value.slice(el.selectionStart, el.selectionEnd) : `${selectionOf(el)}`;
}

/** Offers an edit to the page as beforeinput, then has the browser make it, which keeps maxlength and undo. */
export function edit(command: string, inputType: string, data?: string, dataTransfer?: DataTransfer): void {
  const el = focused();
  if (!isEditable(el)) return;
  const view = viewOf(el);
  const selection = selectionOf(el);
  const rich = !isTextField(el);
  const ranged = rich && selection.rangeCount && (data || !selection.isCollapsed);
  const targetRanges = ranged ? [new view.StaticRange(selection.getRangeAt(0))] : [];
  const payload = rich && dataTransfer ? { shown: { dataTransfer } } : { data };
  if (!dispatch(el, "Input", "beforeinput", { inputType, targetRanges, ...payload })) return;
  willEdit(el);
  // WebKit would send a beforeinput of its own.
  const swallow = (event: Event) => event.stopImmediatePropagation();
  view.addEventListener("beforeinput", swallow, true);
  el.ownerDocument.execCommand(command, false, data);
  view.removeEventListener("beforeinput", swallow, true);
}
