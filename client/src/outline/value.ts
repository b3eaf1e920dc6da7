import { passwords } from "../page/passwords";
import { isSecretName, MASK } from "../page/secrets";
import { isTag, styleOf } from "../page/tree";
import { isEditor } from "./role";

function holdsSecret(field: HTMLInputElement | HTMLTextAreaElement): boolean {
  if (/password|cc-csc/i.test(field.type + field.getAttribute("autocomplete"))) passwords.add(field);
  if (passwords.has(field)) return true;
  if (!field.value || /checkbox|radio|submit|reset|button/.test(field.type)) return false;
  const isDotted = /disc|circle|square/.test(styleOf(field).getPropertyValue("-webkit-text-security"));
  return isDotted || isSecretName(field.name) || isSecretName(field.id);
}

/** What a field holds. Every tool reads fields through here, so that a password never leaves the page. */
export function fieldValue(element: Element): string {
  if (isTag(element, "select")) return [...element.selectedOptions].map((option) => option.label).join(", ");
  const spoken = element.getAttribute("aria-valuetext");
  if (isTag(element, "input") || isTag(element, "textarea")) {
    if (holdsSecret(element)) return element.value && MASK;
    const files = (element as HTMLInputElement).files;
    return files ? [...files].map((file) => file.name).join(", ") : (spoken ?? element.value);
  }
  if (isTag(element, "progress") || isTag(element, "meter")) return spoken ?? element.getAttribute("value") ?? "";
  // biome-ignore lint/performance/useDomNodeTextContent: the rendered text is what is wanted
  if (isEditor(element)) return (element as HTMLElement).innerText.trim();
  return spoken ?? element.getAttribute("aria-valuenow") ?? "";
}
