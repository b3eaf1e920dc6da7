// The few things that computed styles do not tell are read from the style sheets.

export interface SheetRules {
  rules: CSSRule[];
  /** The addresses of the sheets that scripts may not read. */
  unreadable: string[];
}

/** The rules of a tree that apply now, with groups and imports opened. */
export function rulesIn(root: Document | ShadowRoot): SheetRules {
  const found: SheetRules = { rules: [], unreadable: [] };
  const view = (root.ownerDocument ?? root).defaultView ?? window;
  function addRules(rules: CSSRuleList): void {
    for (let at = 0, { length } = rules; at < length; at++) {
      const rule = rules[at] as CSSImportRule & CSSGroupingRule;
      if (rule.type === CSSRule.STYLE_RULE || rule.type === CSSRule.FONT_FACE_RULE) found.rules.push(rule);
      else if (rule.media && !view.matchMedia(rule.media.mediaText).matches) continue;
      else if (rule.styleSheet) addSheet(rule.styleSheet);
      else if (rule.cssRules) addRules(rule.cssRules);
    }
  }
  function addSheet(sheet: CSSStyleSheet): void {
    try {
      if (!sheet.disabled) addRules(sheet.cssRules);
    } catch {
      if (sheet.href) found.unreadable.push(sheet.href);
    }
  }
  for (const sheet of [...root.styleSheets, ...root.adoptedStyleSheets]) addSheet(sheet);
  return found;
}
