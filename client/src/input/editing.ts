import { focused, kindOf, viewOf } from "../dom/tree";
import { willEdit } from "./change";
import { dispatch } from "./events";

export const isTextField = (el: Element): el is HTMLInputElement =>
  /^(text|textarea|search|email|url|tel|password|number)$/.test(kindOf(el)) && "select" in el;

export const isEditable = (el: Element): boolean =>
  isTextField(el) ? !el.readOnly && !el.disabled : !!(el as HTMLElement).isContentEditable;

export const selectionOf = (el: Element) => el.ownerDocument.getSelection() as Selection;

/** Email and number fields keep their selection to themselves. */
export const hasRange = (el: Element): el is HTMLInputElement & { selectionStart: number; selectionEnd: number } =>
  isTextField(el) && el.selectionStart !== null;

export function selectedText(el: Element): string {
  return hasRange(el) ? el.value.slice(el.selectionStart, el.selectionEnd) : `${selectionOf(el)}`;
}

/** Offers an edit to the page as beforeinput, and says whether it is to be made. */
export function offer(el: Element, inputType: string, data?: string, dataTransfer?: DataTransfer): boolean {
  if (!isEditable(el)) return false;
  const rich = !isTextField(el);
  const selection = selectionOf(el);
  const ranged = rich && selection.rangeCount && (data || !selection.isCollapsed);
  const targetRanges = ranged ? [new (viewOf(el).StaticRange)(selection.getRangeAt(0))] : [];
  const payload = rich && dataTransfer ? { shown: { dataTransfer } } : { data };
  willEdit(el);
  return dispatch(el, "Input", "beforeinput", { inputType, targetRanges, ...payload });
}

/** Has the browser make an edit, which keeps maxlength and undo. It sends the input event, unless `silently`. */
export function execute(el: Element, command: string, data?: string, silently?: boolean): void {
  const view = viewOf(el);
  // WebKit would send a beforeinput of its own.
  const types = silently ? ["beforeinput", "input"] : ["beforeinput"];
  const swallow = (event: Event) => event.stopImmediatePropagation();
  for (const type of types) view.addEventListener(type, swallow, true);
  el.ownerDocument.execCommand(command, false, data);
  for (const type of types) view.removeEventListener(type, swallow, true);
}

export function edit(command: string, inputType: string, data?: string, dataTransfer?: DataTransfer): void {
  const el = focused();
  if (offer(el, inputType, data, dataTransfer)) execute(el, command, data);
}
