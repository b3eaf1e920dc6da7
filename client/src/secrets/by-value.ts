// Finds the held values in a text, however they are encoded.

import { decodeEscapes, MAX_LAYERS, sourcesOfDecoded } from "./escapes";
import { extendHash, HEAD, type Held, heads, held, lengths, salt, slotOf } from "./held";

export type Range = [start: number, end: number];

/** A text that ends at this length may have been cut there with no mark. */
const SHORTEST_CUT = 200;
const BASE64 = /[\w+/-]{6,}/g;

/**
 * The places of held values, in order, with none overlapping. `time` is when the page logged or sent the text.
 * It is left out for what the page shows, where a word is far more likely to be just a word.
 */
export function heldRanges(text: string, time?: number): Range[] {
  if (!held.size) return [];
  const merged: Range[] = [];
  for (const range of search(text, time, MAX_LAYERS, true).sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && range[0] <= last[1]) last[1] = Math.max(last[1], range[1]);
    else merged.push(range);
  }
  return merged;
}

function search(text: string, time: number | undefined, layers: number, withBase64: boolean): Range[] {
  const ranges = searchPlain(text, time, withBase64);
  const decoded = layers ? decodeEscapes(text) : text;
  if (decoded === text) return withBase64 ? ranges.concat(searchBase64(text, time)) : ranges;
  const inner = search(decoded, time, layers - 1, withBase64);
  const sources = inner.length ? sourcesOfDecoded(text) : [];
  return ranges.concat(inner.map(([start, end]) => [sources[start]?.[0], sources[end - 1]?.[1]] as Range));
}

const isCutAt = (text: string, at: number) => (at < text.length ? text[at] === "…" : at >= SHORTEST_CUT);

function searchBase64(text: string, time?: number): Range[] {
  const hidesValue = (run: string, cutMark = "") => {
    const standard = run.replaceAll("-", "+").replaceAll("_", "/");
    return [0, 1, 2, 3].some((skipped) => {
      const aligned = standard.slice(skipped);
      const decoded = atob(aligned.length % 4 === 1 ? aligned.slice(0, -1) : aligned);
      return search(decoded + cutMark, time, MAX_LAYERS, false).length;
    });
  };
  // One look at them all is much cheaper than a look at each, and most are the same few keys of a JSON text.
  const distinct = [...new Set(text.match(BASE64))].filter((run) => /[A-Z]|\d[a-z]/.test(run));
  const someHides = distinct.length && hidesValue(distinct.join("AAAA"));
  const ranges: Range[] = [];
  for (const { 0: run, index } of text.matchAll(BASE64)) {
    const end = index + run.length;
    if (isCutAt(text, end) ? hidesValue(run, "…") : someHides && hidesValue(run)) ranges.push([index, end]);
  }
  return ranges;
}

/** In decoded base64 (`isText` is false) a short value cannot be told from chance. */
function searchPlain(text: string, time: number | undefined, isText: boolean): Range[] {
  const ranges: Range[] = [];
  const size = text.length;
  const codeAt = text.charCodeAt.bind(text);
  const codes = new Uint16Array(size);
  for (let at = 0; at < size; at++) codes[at] = codeAt(at);
  for (let start = 0; start < size; start++) {
    let hash = salt;
    let isFound = false;
    let reach = start + HEAD;
    for (let end = start; end < reach && end < size; ) {
      hash = extendHash(hash, codes[end++] as number);
      const length = end - start;
      if (length <= HEAD) {
        const longest = lengths[slotOf(hash)];
        if (!longest) continue;
        if (length === HEAD && (heads.has(hash) || heads.has(slotOf(hash)))) reach = start + longest;
      }
      const value = held.get(hash);
      const isSecret =
        value?.length === length && (isText ? isSecretHere(value, text, start, time) : !value.until && length >= HEAD);
      // What starts like a value and runs into a cut is taken for its first part.
      const isCutShort = !isFound && length >= HEAD && end < reach && (isText || end < size) && isCutAt(text, end);
      if (isSecret || isCutShort) ranges.push([start, end]);
      isFound ||= isSecret && !value.until;
    }
  }
  return ranges;
}

function isSecretHere({ length, isWord, until }: Held, text: string, start: number, time?: number): boolean {
  const before = text.slice(Math.max(start - 30, 0), start);
  const after = text.slice(start + length, start + length + 2);
  if (!isWord) return !until || !/^\w/.test(after);
  if (until && (time ?? Number.POSITIVE_INFINITY) > until) return false;
  const isInNameOrAddress = /[\w/.#@-]$/.test(before) || /^([\w/@=-]|\.\w|"?:)/.test(after);
  const isInSelector = /(^text|^label|\[[\w-]+)="?$/.test(before);
  const standsAsValue = /[=:] ?"?$/.test(before) && !/^ \w/.test(after);
  return !isInNameOrAddress && !isInSelector && (!!time || standsAsValue);
}
