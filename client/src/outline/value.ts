import { passwords } from "../page/passwords";
import { isSecretName, MASK } from "../page/secrets";
import { isTag } from "../page/tree";
import { isEditor } from "./role";

/** What a field holds. Every tool reads fields through here, so that a password never leaves the page. */
export function fieldValue(element: Element): string {
  if (isTag(element, "select")) return [...element.selectedOptions].map((option) => option.label).join(", ");
  const spoken = element.getAttribute("aria-valuetext");
  if (isTag(element, "input") || isTag(element, "textarea")) {
    if (/password/i.test(element.type + element.getAttribute("autocomplete"))) passwords.add(element);
    if (passwords.has(element) || isSecretName(element.name)) return element.value && MASK;
    const files = (element as HTMLInputElement).files;
    return files ? [...files].map((file) => file.name).join(", ") : (spoken ?? element.value);
  }
  if (isTag(element, "progress") || isTag(element, "meter")) return spoken ?? element.getAttribute("value") ?? "";
  // biome-ignore lint/performance/useDomNodeTextContent: the rendered text is what is wanted
  if (isEditor(element)) return (element as HTMLElement).innerText.trim();
  return spoken ?? element.getAttribute("aria-valuenow") ?? "";
}
