import { describe } from "../outline/describe";
import { dispatch } from "./events";
import type { Input } from "./input";

/** Fields that were typed in, with the value that this left. */
export const typedValues = new WeakMap<Element, string>();

function isTypedTooShort(field: HTMLInputElement): boolean {
  const { value } = field;
  return field.willValidate && value !== "" && value === typedValues.get(field) && value.length < field.minLength;
}

/** Tells of a form that was held back, since the browser's bubble that says so is no part of the page. */
export function watchValidity(input: Input, root: Node): void {
  input.scope.listen(root, "invalid", ({ target }) => {
    const field = target as HTMLInputElement;
    const message = field.validationMessage || `minlength ${field.minLength}`;
    input.note("invalid", `${describe(field).name || field.name}: ${message}`);
  });
  // Chromium checks minlength only for a person's typing.
  input.scope.listen<SubmitEvent>(root, "submit", (event) => {
    const form = event.target as HTMLFormElement;
    if (form.noValidate || event.submitter?.hasAttribute("formnovalidate")) return;
    const short = [...form.querySelectorAll<HTMLInputElement>("input,textarea")].find(isTypedTooShort);
    if (!short) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const isAllowed = dispatch(short, "", "invalid", { bubbles: false, composed: false });
    if (isAllowed) input.focus.moveTo(short, { preventScroll: false });
  });
}
