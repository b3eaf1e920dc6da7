// A field sends one change event for all that was typed, on Enter or when it loses the focus.

import type { Scope } from "../instrument/scope";
import { dispatchChange } from "./events";

/** The field being typed in, and its value before that or, once the event is `sent`, at that time. */
let edited: { field: HTMLInputElement; value: string; sent?: boolean } | undefined;

/** Call before changing a field's text. */
export function willEdit(el: Element): void {
  const field = el as HTMLInputElement;
  if ((edited?.field === field && !edited.sent) || !el.matches("input,textarea")) return;
  edited = { field, value: field.value };
}

/** Sends the change event that is due for what was typed in el. */
export function commit(el: Element): void {
  if (edited?.field !== el || edited.sent || edited.value === edited.field.value) return;
  edited = { field: edited.field, value: edited.field.value, sent: true };
  dispatchChange(el);
}

export function forgetEdit(el?: Element): void {
  if (edited?.field === el) edited = undefined;
}

/** The browser sends its own on leaving the field, and does not know when Enter has sent that one already. */
export function watchChange(scope: Scope, root: Node): void {
  for (const target of new Set([root, edited?.field.getRootNode() ?? root])) scope.listen(target, "change", hearChange);
}

function hearChange(event: Event): void {
  if (!event.isTrusted || event.target !== edited?.field) return;
  if (edited.sent && edited.value === edited.field.value) event.stopImmediatePropagation();
  edited = undefined;
}
