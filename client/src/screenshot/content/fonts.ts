// The web fonts that the picture's text uses, as rules with the files inside.
import { download, type Picture } from "../copy/picture";
import { rulesIn } from "../copy/sheets";

const familyName = (family: string) =>
  family
    .trim()
    .replace(/^["']|["']$/g, "")
    .toLowerCase();

/** Tells the faces of a family apart, whether they come from a rule or from `document.fonts`. */
function keyOf(family: string, weight: string, style: string, range: string): string {
  const numericWeight = weight.replace(/^(normal|auto|)$/, "400").replace("bold", "700");
  return [familyName(family), numericWeight, style.replace(/^(auto|)$/, "normal"), range || "U+0-10FFFF"].join();
}

interface FontRule {
  style: CSSFontFaceRule["style"];
  baseUrl: string;
}

const fontRulesOf = (rules: Iterable<CSSRule>, baseUrl: string): FontRule[] =>
  [...rules]
    .filter((rule) => rule.type === CSSRule.FONT_FACE_RULE)
    .map((rule) => ({ style: (rule as CSSFontFaceRule).style, baseUrl: rule.parentStyleSheet?.href ?? baseUrl }));

/** A font service's sheet cannot be read in the page, but can be fetched. */
async function fetchFontRules(url: string): Promise<FontRule[]> {
  const blob = await download(url).catch(() => undefined);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync((await blob?.text())?.match(/@font-face\s*\{[^}]*\}/g)?.join("") ?? "");
  return fontRulesOf(sheet.cssRules, url).map(({ style }) => ({ style, baseUrl: url }));
}

/** The first file in a format that browsers still read. */
function fileOf({ style, baseUrl }: FontRule): string | undefined {
  const sources = [...style.getPropertyValue("src").matchAll(/url\("?([^")]*)"?\)(?: format\("?([\w-]+))?/g)];
  const url = sources.find(([, file = "", format = file]) => !/embedded-opentype|^svg$|\.eot/.test(format))?.[1];
  return url && new URL(url, baseUrl).href;
}

const DESCRIPTORS =
  "font-family font-weight font-style font-stretch unicode-range font-feature-settings font-variation-settings size-adjust ascent-override descent-override line-gap-override".split(
    " ",
  );

export async function fontFaceRules(owner: Document, familyLists: Set<string>, picture: Picture): Promise<string> {
  const families = new Set([...familyLists].flatMap((list) => list.split(",").map(familyName)));
  const wanted = new Map<string, string>();
  owner.fonts.forEach(({ status, family, weight, style, unicodeRange }) => {
    if (status === "loaded" && families.has(familyName(family)))
      wanted.set(keyOf(family, weight, style, unicodeRange), family);
  });
  if (!wanted.size) return "";

  let css = "";
  const addWanted = (rules: FontRule[]) => {
    // Of two rules for one face, the later applies.
    for (const rule of rules.reverse()) {
      const value = (name: string) => rule.style.getPropertyValue(name);
      if (
        !wanted.delete(keyOf(value("font-family"), value("font-weight"), value("font-style"), value("unicode-range")))
      )
        continue;
      const file = fileOf(rule);
      const source = file && !file.startsWith("data:") ? `url("${picture.embed(file)}")` : value("src");
      css = `@font-face{${DESCRIPTORS.filter(value)
        .map((name) => `${name}:${value(name)};`)
        .join("")}src:${source}}${css}`;
    }
  };
  const { rules, unreadable } = picture.cached(rulesIn, owner);
  addWanted(fontRulesOf(rules, owner.baseURI));
  if (wanted.size) addWanted((await Promise.all(unreadable.map(fetchFontRules))).flat());
  for (const family of wanted.values()) picture.undrawn.push({ kind: "font", name: familyName(family) });
  return css;
}
