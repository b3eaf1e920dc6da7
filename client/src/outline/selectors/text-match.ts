// How closely a text or a name matches the one in a selector.
import { wholeWordSearch } from "../text-search";

/** Closest first. "equivalent" is the whole text but for case and end marks; "partial" is some of its words. */
export const MATCH_KINDS = ["exact", "equivalent", "partial"] as const;
export type MatchKind = (typeof MATCH_KINDS)[number];

const START_MARKS = /^[\p{P}\p{S}\p{Variation_Selector} ]+/u;
const END_MARKS = /(?<![\p{P}\p{S}\p{Variation_Selector} ])[\p{P}\p{S}\p{Variation_Selector} ]+$/u;

/** Keeps the marks that belong to a word: "-5" is not "5", and "C++" is not "C". */
function withoutEndMarks(text: string): string {
  const start = START_MARKS.exec(text)?.[0] ?? "";
  const rest = text.slice(start.length);
  if (!rest) return text;
  const end = END_MARKS.exec(rest)?.[0] ?? "";
  const sign = /^\d/.test(rest) ? (/[-+−.<>≤≥\p{Sc}]+$/u.exec(start.slice(-4))?.[0] ?? "") : "";
  return sign + rest.slice(0, rest.length - end.length) + (/^[+#%]+/.exec(end)?.[0] ?? "");
}

const coreOf = (text: string) => withoutEndMarks(text.replaceAll("\u200b", "").toLowerCase());

/** What every match contains. A text may lack the punctuation with which the selector ends, but no other mark. */
export const requiredPart = (wanted: string): string =>
  wanted.replace(/(?<![.:…*!?。：！？ ])[.:…*!?。：！？ ]+$/, "") || wanted;

export function textMatcher(wanted: string): (text: string) => MatchKind | undefined {
  const search = wholeWordSearch(requiredPart(wanted));
  const core = coreOf(wanted);
  return (text) => {
    if (text === wanted) return "exact";
    if (!search(text)) return undefined;
    return coreOf(text) === core ? "equivalent" : "partial";
  };
}

export const closestKind = (kinds: (MatchKind | undefined)[]): MatchKind | undefined =>
  MATCH_KINDS.find((kind) => kinds.includes(kind));
