import { Failure } from "../dom/failure";
import { childrenOf, enclosing, isElement } from "../dom/tree";
import { describe } from "../outline/describe";
import type { Refusal } from "../wire.gen";

/** The control that el stands for: itself, the one that it labels, or the only one inside it. */
export function controlOf(el: Element, fits: (el: Element) => boolean): HTMLElement | undefined {
  const found: Element[] = [];
  const search = (node: Element) => {
    if (fits(node)) found.push(node);
    else for (const child of childrenOf(node)) if (isElement(child) && !found[1]) search(child);
  };
  search(el);
  const label = enclosing<HTMLLabelElement>(el, "label");
  const labelled =
    label &&
    (label.control ?? (label.getRootNode() as Document).querySelector(`[aria-labelledby~="${CSS.escape(label.id)}"]`));
  if (!found[0] && labelled) search(labelled);
  return found[1] ? undefined : (found[0] as HTMLElement | undefined);
}

export function refuse(kind: Refusal, el?: Element, transient?: boolean, detail?: string): never {
  throw new Failure({ kind, elements: el && [describe(el)], transient, detail });
}
