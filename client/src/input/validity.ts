import type { Scope } from "../instrument/scope";
import { describe } from "../outline/describe";
import { dispatch } from "./events";
import { focus } from "./focus";
import { note } from "./notes";

/** Fields that were typed in, with the value that this left. */
export const typedValues = new WeakMap<Element, string>();

/** Tells of a form that was held back, since the browser's bubble that says so is no part of the page. */
export function watchValidity(scope: Scope, root: Node): void {
  scope.listen(root, "invalid", ({ target }) => {
    const field = target as HTMLInputElement;
    const message = field.validationMessage || `minlength ${field.minLength}`;
    note("invalid", `${describe(field).name || field.name}: ${message}`);
  });
  // Chromium checks minlength only for a person's typing.
  scope.listen(root, "submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (form.noValidate || ((event as SubmitEvent).submitter as HTMLButtonElement | null)?.formNoValidate) return;
    const short = [...form.querySelectorAll<HTMLInputElement>("input,textarea")].find(
      (field) =>
        field.willValidate &&
        field.value &&
        typedValues.get(field) === field.value &&
        field.value.length < field.minLength,
    );
    if (!short) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (dispatch(short, "", "invalid", { bubbles: false, composed: false })) focus(short, false);
  });
}
