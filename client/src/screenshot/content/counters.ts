// The numbers of list items and CSS counters depend on elements that are not copied, so they are counted here.
import { childrenOf, isElement, styleOf } from "../../dom/tree";
import type { Picture } from "../copy/picture";

/** https://html.spec.whatwg.org/#ordinal-value */
function ordinalsIn(list: Element): Map<Element, number> {
  const items = [...list.children].filter((child) => styleOf(child).display.includes("list-item"));
  const { reversed, start = 1 } = list as HTMLOListElement;
  const step = reversed ? -1 : 1;
  let ordinal = (reversed && !list.hasAttribute("start") ? items.length : start) - step;
  const ordinals = new Map<Element, number>();
  for (const item of items) {
    ordinal = item.hasAttribute("value") ? (item as HTMLLIElement).value : ordinal + step;
    ordinals.set(item, ordinal);
  }
  return ordinals;
}

export const ordinalOf = (item: Element, picture: Picture): number =>
  (item.parentElement && picture.cached(ordinalsIn, item.parentElement).get(item)) ?? 1;

interface Counter {
  name: string;
  value: number;
  /** The parent of the element that made it. The counter ends with that parent. */
  scope: Element | null;
}

/** The counters that each element's ::before and ::after see: https://drafts.csswg.org/css-lists/#auto-numbering */
function countersIn(owner: Document): Map<Element, Record<string, Counter[]>> {
  const seen = new Map<Element, Record<string, Counter[]>>();
  let counters: Counter[] = [];
  const pairs = (value: string) =>
    [...value.matchAll(/(\S+) (-?\d+)/g)].map(([, name = "", by]) => ({ name, by: Number(by) }));

  function apply(style: CSSStyleDeclaration, scope: Element | null): void {
    const innermost = (name: string) => {
      if (!counters.some((counter) => counter.name === name)) counters.push({ name, value: 0, scope });
      return counters.findLast((counter) => counter.name === name) as Counter;
    };
    for (const { name, by } of pairs(style.counterReset)) {
      counters = counters.filter((counter) => counter.name !== name || counter.scope !== scope);
      counters.push({ name, value: by, scope });
    }
    for (const { name, by } of pairs(style.counterIncrement)) innermost(name).value += by;
    for (const { name, by } of pairs(style.counterSet)) innermost(name).value = by;
  }

  function visit(element: Element, parent: Element | null): void {
    const style = styleOf(element);
    if (style.display === "none") return;
    const note = (pseudo: string) =>
      seen.set(element, { ...seen.get(element), [pseudo]: counters.map((counter) => ({ ...counter })) });
    const visitPseudo = (pseudo: string) => {
      const generated = styleOf(element, pseudo);
      if (/^(none|normal)$/.test(generated.content)) return;
      apply(generated, element);
      note(pseudo);
    };
    apply(style, parent);
    if (style.display.includes("list-item")) note("::marker");
    visitPseudo("::before");
    for (const child of childrenOf(element))
      if (isElement(child) && child.ownerDocument === owner) visit(child, element);
    visitPseudo("::after");
    counters = counters.filter((counter) => counter.scope !== element);
  }

  visit(owner.documentElement, null);
  return seen;
}

/** The `content` of a pseudo-element, with its counters and attributes filled in. */
export function contentCss(element: Element, pseudo: string, content: string, picture: Picture): string {
  const valuesOf = (name: string) => {
    if (name === "list-item") return [ordinalOf(element.closest("li") ?? element, picture)];
    const counters = picture.cached(countersIn, element.ownerDocument).get(element)?.[pseudo] ?? [];
    return counters.filter((counter) => counter.name === name).map(({ value }) => value);
  };
  // Each value gets a counter of its own, so that the browser formats it.
  const resets: string[] = [];
  const counterOf = (value: number, format = "decimal") => {
    const name = `wb${resets.length}`;
    resets.push(`${name} ${value}`);
    return `counter(${name}, ${format})`;
  };
  const call = /"(?:[^"\\]|\\.)*"|(counters?|attr)\(([^,)]+)(?:, ("(?:[^"\\]|\\.)*"))?(?:, ([^)]+))?\)/g;
  const filled = content.replace(call, (match, kind, name, separator, format) => {
    if (kind === "attr") return `"${CSS.escape(element.getAttribute(name) ?? "")}"`;
    if (kind === "counter") return counterOf(valuesOf(name).at(-1) ?? 0, format);
    if (!kind) return match;
    return (
      valuesOf(name)
        .map((value) => counterOf(value, format))
        .join(` ${separator} `) || '"0"'
    );
  });
  return `content:${filled};counter-reset:${resets.join(" ") || "none"};`;
}
