// A script cannot make :hover match, so the page's rules are widened to match a mark as well.
import { note } from "./notes";

export const HOVER_MARK = "data-web-bridge-hover";

/** How many rules each sheet had when it was last widened. */
const widened = new WeakMap<CSSStyleSheet, number>();

function widenRules(rules: CSSRuleList): void {
  for (const rule of rules as Iterable<Partial<CSSStyleRule & CSSImportRule>>) {
    const selector = rule.selectorText;
    if (selector?.includes(":hover") && !selector.includes(HOVER_MARK)) {
      // An escaped colon is part of a class name, as in .md\:hover\:underline.
      rule.selectorText = selector.replace(/\\.|:hover\b/g, (found) =>
        found === ":hover" ? `:is(:hover,[${HOVER_MARK}])` : found,
      );
    }
    if (rule.cssRules) widenRules(rule.cssRules);
    if (rule.styleSheet) widenSheet(rule.styleSheet);
  }
}

function widenSheet(sheet: CSSStyleSheet): void {
  try {
    const rules = sheet.cssRules;
    if (widened.get(sheet) !== rules.length) widenRules(rules);
    widened.set(sheet, rules.length);
  } catch {
    if (!widened.has(sheet)) note("hover-styles", sheet.href ?? "");
    widened.set(sheet, 0);
  }
}

/** Gives these elements their :hover styles, until our pointer leaves them or the person moves theirs. */
export function markHovered(path: Element[]): void {
  for (const root of new Set(path.flatMap((el) => [el.getRootNode() as Document, el.shadowRoot ?? []].flat()))) {
    for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) widenSheet(sheet);
  }
  for (const el of path) el.toggleAttribute(HOVER_MARK, true);
  const release = (event: Event) => {
    if (!event.isTrusted) return;
    for (const el of path) el.removeAttribute(HOVER_MARK);
    removeEventListener("pointermove", release, true);
  };
  addEventListener("pointermove", release, true);
}
