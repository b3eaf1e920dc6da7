// Walks a tree's style sheets in order of appearance, keeping track of layers, conditions and nesting.
import { viewOf } from "../dom/tree";
import { asAuthored, unnest } from "./syntax";

/** What surrounds a rule. */
interface Surroundings {
  sheet: CSSStyleSheet;
  within: string[];
  layer: Layer;
  /** The authored selectors of the style rules around it, and the innermost with & written out. */
  nesting: string[];
  selector?: string;
  /** A media or supports condition does not hold. */
  inactive?: boolean;
  inContainer?: boolean;
  scope?: CSSScopeRule;
}

interface Layer {
  path: number[];
  inner: Map<string | object, Layer>;
}

export interface FoundRule extends Surroundings {
  style: CSSStyleDeclaration;
  selector: string;
  /** Its place among the rules of its sheet with the same selectors, and a count of those. */
  nth: number;
  alike: { count: number };
}

/** An anonymous layer is known by its rule. */
function enter(layer: Layer, name: string, rule: CSSRule): Layer {
  let at = layer;
  for (const key of name ? name.split(".") : [rule]) {
    const inner = at.inner.get(key) ?? { path: [...at.path, at.inner.size], inner: new Map() };
    at.inner.set(key, inner);
    at = inner;
  }
  return at;
}

/** Every style rule of a tree. Sheets that cannot be read are added to `unreadable`. */
export function rulesOf(root: Document | ShadowRoot, unreadable: Set<string>): FoundRule[] {
  const view = viewOf(root);
  const found: FoundRule[] = [];
  const counts = new Map<CSSStyleSheet, Map<string, { count: number }>>();

  function under(around: Surroundings, label: string, holds = true): Surroundings {
    return { ...around, within: [...around.within, label], inactive: around.inactive || !holds };
  }

  function underMedia(around: Surroundings, { mediaText }: MediaList): Surroundings {
    if (!mediaText || mediaText === "all") return around;
    return under(around, `@media ${mediaText}`, view.matchMedia(mediaText).matches);
  }

  function underLayer(around: Surroundings, name: string, rule: CSSRule): Surroundings {
    // A layer under a false condition takes no place in the order.
    const layer = around.inactive ? around.layer : enter(around.layer, name, rule);
    return { ...under(around, `@layer ${name}`.trim()), layer };
  }

  function walkSheet(sheet: CSSStyleSheet, outer: Omit<Surroundings, "sheet">, media = sheet.media): void {
    if (sheet.disabled) return;
    const around = underMedia({ ...outer, sheet }, media);
    let rules: CSSRuleList;
    try {
      rules = sheet.cssRules;
    } catch {
      if (!around.inactive) unreadable.add(sheet.href ?? "");
      return;
    }
    counts.set(sheet, new Map());
    walk(rules, around);
  }

  function walkStyleRule(rule: CSSStyleRule, around: Surroundings): void {
    const nesting = [...around.nesting, asAuthored(rule.selectorText)];
    const selector = around.selector ? unnest(rule.selectorText, around.selector) : rule.selectorText;
    const key = nesting.join("{");
    const alike = counts.get(around.sheet)?.get(key) ?? { count: 0 };
    counts.get(around.sheet)?.set(key, alike);
    const own = { ...around, nesting, selector, style: rule.style, nth: alike.count++, alike };
    found.push(own);
    if (rule.cssRules?.length) walk(rule.cssRules, own);
  }

  function walk(rules: CSSRuleList, around: Surroundings): void {
    for (const rule of rules) {
      const group = rule as CSSConditionRule;
      switch (rule.constructor.name) {
        case "CSSStyleRule":
          walkStyleRule(rule as CSSStyleRule, around);
          break;
        case "CSSNestedDeclarations":
          found.push({ nth: 0, alike: { count: 0 }, selector: "&", ...around, style: (rule as CSSStyleRule).style });
          break;
        case "CSSMediaRule":
          walk(group.cssRules, underMedia(around, (rule as CSSMediaRule).media));
          break;
        case "CSSSupportsRule":
          walk(group.cssRules, under(around, `@supports ${group.conditionText}`, CSS.supports(group.conditionText)));
          break;
        case "CSSContainerRule":
          walk(group.cssRules, { ...under(around, `@container ${group.conditionText}`), inContainer: true });
          break;
        case "CSSScopeRule": {
          const scope = rule as CSSScopeRule;
          const label = `@scope${scope.start ? ` (${scope.start})` : ""}${scope.end ? ` to (${scope.end})` : ""}`;
          walk(group.cssRules, { ...under(around, label), scope, selector: undefined });
          break;
        }
        case "CSSLayerBlockRule":
          walk(group.cssRules, underLayer(around, (rule as CSSLayerBlockRule).name, rule));
          break;
        case "CSSLayerStatementRule":
          for (const name of (rule as CSSLayerStatementRule).nameList) underLayer(around, name, rule);
          break;
        case "CSSImportRule": {
          const { styleSheet, layerName, supportsText, media } = rule as CSSImportRule;
          if (supportsText && !CSS.supports(supportsText)) break;
          const applies = view.matchMedia(media.mediaText).matches;
          const inner = layerName === null || !applies ? around : underLayer(around, layerName, rule);
          if (styleSheet) walkSheet(styleSheet, inner, media);
        }
      }
    }
  }

  const top = { within: [], nesting: [], layer: { path: [], inner: new Map() } };
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) walkSheet(sheet, top);
  return found;
}
