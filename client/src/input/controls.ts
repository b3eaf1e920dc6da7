// What the browser's own controls do with keys and the pointer.

import { enclosing, isDisabled, isVisible, kindOf, selfAndAncestors, viewOf } from "../dom/tree";
import { type Closer, closers } from "../instrument/close-watchers";
import type { Stroke } from "../wire.gen";
import { commit } from "./change";
import { dispatch, dispatchChange, dispatchPicked } from "./events";
import { focus } from "./focus";

/** The click that a key stands for. */
export const activate = (el: Element) => dispatch(el, "Pointer", "click", { pointerId: -1 });

/** Sets a value past the setter that React puts on the element, which would hide the change from it. */
export function setValue(el: HTMLInputElement, value: string | number): boolean {
  const before = el.value;
  Reflect.set(viewOf(el).HTMLInputElement.prototype, "value", value, el);
  return el.value !== before;
}

/** Sets a slider to a fraction of its range. */
export function slide(el: HTMLInputElement, fraction: number): boolean {
  const min = Number(el.min);
  return setValue(el, min + (Number(el.max || 100) - min) * fraction);
}

export function choose(select: HTMLSelectElement, options: HTMLOptionElement[]): boolean {
  const wanted = new Set(options);
  const differing = [...select.options].filter((option) => option.selected !== wanted.has(option));
  for (const option of differing) option.selected = wanted.has(option);
  if (differing[0]) dispatchPicked(select);
  return differing.length > 0;
}

/** Arrows, Home, End and letters on a control. False if the control has no use for the key. */
export function steer(el: HTMLElement, { direction = 0, unit, text }: Stroke): boolean {
  const kind = kindOf(el);
  const input = el as HTMLInputElement;
  const toEnd = unit?.endsWith("boundary");
  if (kind === "select") {
    const select = el as HTMLSelectElement;
    const all = [...select.options];
    const [before, after] = [all.slice(0, Math.max(select.selectedIndex, 0)), all.slice(select.selectedIndex + 1)];
    const ahead = text ? [...after, ...before] : direction < 0 ? before.reverse() : after;
    const fits = (option: HTMLOptionElement) =>
      !option.matches(":disabled,[hidden]") && option.label.toLowerCase().startsWith(text?.toLowerCase() ?? "");
    const next = ahead.filter(fits).at(toEnd ? -1 : 0);
    if (next) choose(select, [next]);
  } else if (text) return false;
  else if (kind === "radio" && !toEnd && unit !== "page") {
    const group = [...(el.getRootNode() as Document).querySelectorAll("input")].filter(
      (other) =>
        other.type === kind &&
        other.name === input.name &&
        other.form === input.form &&
        !isDisabled(other) &&
        isVisible(other),
    );
    const next = group.at((group.indexOf(input) + direction) % group.length);
    if (input.name && next && next !== el && focus(next, false)) activate(next);
  } else if (kind === "range" || (kind === "number" && unit === "line" && !input.readOnly)) {
    // A copy does the arithmetic, with the browser's rounding and limits.
    const copy = el.cloneNode() as HTMLInputElement;
    if (copy.step === "any") copy.step = "1";
    const stepsInTenth = Math.ceil((Number(copy.max || 100) - Number(copy.min)) / 10 / Number(copy.step || 1));
    if (toEnd) slide(copy, direction);
    else copy.stepUp(unit === "character" ? direction : -direction * (unit === "page" ? stepsInTenth : 1));
    if (setValue(input, copy.value)) dispatchPicked(el);
  } else return false;
  return true;
}

/** https://html.spec.whatwg.org/#implicit-submission */
export function submitFrom(field: HTMLInputElement): void {
  commit(field);
  const { form } = field;
  if (!form) return;
  // form.elements leaves out image buttons, and a field named "elements" hides it.
  const controls = [...(field.getRootNode() as Document).querySelectorAll<HTMLInputElement>("input,button")].filter(
    (control) => control.form === form,
  );
  const button = controls.find((control) => /^(submit|image)$/.test(control.type));
  if (button) {
    if (!button.matches(":disabled")) activate(button);
  } else if (
    controls.filter((control) => !/^(hidden|checkbox|radio|button|reset|file|range|color)$/.test(control.type)).length <
    2
  ) {
    viewOf(form).HTMLFormElement.prototype.requestSubmit.call(form);
  }
}

const openPopovers = (el: Element) =>
  [...new Set([el.ownerDocument, el.getRootNode() as Document])].flatMap((root) =>
    [...root.querySelectorAll<HTMLElement>("[popover]")].filter(
      (popover) => popover.popover !== "manual" && popover.matches(":popover-open"),
    ),
  );

function requestClose(dialog: HTMLDialogElement): void {
  if (dispatch(dialog, "", "cancel", { bubbles: false, composed: false })) dialog.close();
}

/** Asks a watcher to close. One that was destroyed sends no event. */
function isHeeded(closer: Closer): boolean {
  let heard = false;
  for (const type of ["cancel", "close"])
    closer.addEventListener(type, () => (heard = true), { once: true, capture: true });
  closer.requestClose();
  return heard;
}

/** https://html.spec.whatwg.org/#close-requests */
export function closeTopmost(el: HTMLElement): void {
  const popover = openPopovers(el).pop();
  const closable = "dialog[open]:is(:modal,[closedby]):not([closedby=none])";
  const dialog =
    enclosing<HTMLDialogElement>(el, "dialog:modal") ??
    [...el.ownerDocument.querySelectorAll("dialog")].findLast((open) => open.matches(closable));
  if (kindOf(el) === "search" && setValue(el as HTMLInputElement, "")) {
    dispatch(el, "", "input", { cancelable: false });
    dispatchChange(el);
  } else if (popover) popover.hidePopover();
  else if (!closers.some(isHeeded) && dialog?.matches(closable)) requestClose(dialog);
}

/** https://html.spec.whatwg.org/#popover-light-dismiss */
export function lightDismiss(el: Element, x: number, y: number): void {
  const path = selfAndAncestors(el).flatMap((node) => [
    node,
    (node as HTMLButtonElement).popoverTargetElement,
    (node as HTMLButtonElement).commandForElement,
  ]);
  const open = openPopovers(el);
  for (const popover of open.slice(open.findLastIndex((shown) => path.includes(shown)) + 1))
    popover.togglePopover(false);
  // A press on the backdrop is aimed at the dialog, outside its box.
  if (el.matches("dialog[closedby=any]")) {
    const { left, right, top, bottom } = el.getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) requestClose(el as HTMLDialogElement);
  }
}
