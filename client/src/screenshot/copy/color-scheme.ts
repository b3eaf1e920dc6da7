import { styleOf } from "../../dom/tree";

/** https://drafts.csswg.org/css-color-adjust/#color-scheme-resolution */
export function isDark(element: Element): boolean {
  const scheme = colorSchemeOf(element);
  return scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
}

function colorSchemeOf(element: Element): string {
  const { colorScheme } = styleOf(element);
  if (colorScheme !== "normal") return colorScheme;
  return element.ownerDocument.head?.querySelector<HTMLMetaElement>("meta[name=color-scheme]")?.content ?? "";
}

export const canvasColorOf = (owner: Document): string => (isDark(owner.documentElement) ? "#121212" : "#fff");
