// Hides secrets on the real screen. It adds only style sheets, so no observer of the page's hears of it.
import { allRoots, viewOf } from "../dom/tree";
import { shownValueOf } from "./content/controls";

type Root = Document | ShadowRoot;

/** A selector that only this element matches in its root. */
function pathOf(element: Element): string {
  const { parentElement, parentNode } = element;
  const step = `:nth-child(${[...(parentNode as ParentNode).children].indexOf(element) + 1})`;
  return parentElement ? `${pathOf(parentElement)}>${step}` : `${step}:not(* *)`;
}

function fieldRules(root: Root): string[] {
  const fields = [...root.querySelectorAll<HTMLInputElement>("input,textarea")];
  const secret = fields.filter((field) => shownValueOf(field) !== field.value);
  return secret.map((field) => `${pathOf(field)}{-webkit-text-security:disc!important}`);
}

function adoptRules(root: Root, rules: string[]): () => void {
  const sheet = new (viewOf((root as ShadowRoot).host ?? root).CSSStyleSheet)();
  // What is important in a layer wins over all that the page has outside one.
  sheet.replaceSync(`@layer{${rules.join("")}}`);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  return () => {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets].filter((other) => other !== sheet);
  };
}

/** Returns the function that shows them again. */
export function hideSecrets(): () => void {
  const undo = allRoots().flatMap((root) => {
    const rules = fieldRules(root);
    return rules.length ? [adoptRules(root, rules)] : [];
  });
  return () => {
    for (const step of undo) step();
  };
}
