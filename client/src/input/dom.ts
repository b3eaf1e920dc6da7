import { describe } from "../outline";
import { Failure } from "../page/failure";
import { childrenOf, closest, isElement, isTag, parentOf } from "../page/tree";
import type { Refusal } from "../wire.gen";

/** The element and its ancestors as rendered, through slots, shadow roots and frames. */
export function lineage(el: Element | null | undefined): Element[] {
  const all = [];
  for (; el; el = parentOf(el)) all.push(el);
  return all;
}

export const enclosing = <T extends Element = HTMLElement>(el: Element, selector: string) =>
  closest(el, (node) => node.matches(selector)) as T | null;

/** An element of a removed frame is still connected to that frame's document. */
export const isInPage = (el?: Element): el is Element => !!el?.isConnected && !!el.ownerDocument.defaultView;

/** An input's type, or any other element's tag. */
export const kindOf = (el: Element) => (isTag(el, "input") ? el.type : el.localName);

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
