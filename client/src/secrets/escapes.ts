// Undoes the escapes of URLs, JSON and HTML, hexadecimal, and UTF-8 that was read a byte at a time.

const ESCAPE =
  /(?:%[\da-f]{2})+|\\+(?:u[\da-f]{4}|[nrt])?|&(?:#x?[\da-f]{1,6}|amp|lt|gt|quot|apos);|[\xc2-\xf4][\x80-\xbf]{1,3}|\b(?:[\da-f]{2}){6,200}\b/gi;
const NAMED: Record<string, string> = { am: "&", lt: "<", gt: ">", qu: '"', ap: "'" };

/** Escapes within escapes are undone this many times. */
export const MAX_LAYERS = 3;

function fromUtf8(bytes: string): string {
  try {
    return decodeURIComponent(escape(bytes));
  } catch {
    return bytes; // Latin-1, or cut in the middle of a character.
  }
}

function decode(escaped: string): string {
  const [first] = escaped;
  if (first === "%") return fromUtf8(unescape(escaped));
  if (first === "\\") {
    const code = escaped.replaceAll("\\", "");
    return code.length > 1 ? unescape(`%${code}`) : code && " ";
  }
  if (first === "&") {
    const code = Number(`0${escaped.slice(2, -1)}`);
    return NAMED[escaped.slice(1, 3)] ?? (code < 0x110000 ? String.fromCodePoint(code) : escaped);
  }
  return fromUtf8(/\w/.test(escaped) ? unescape(escaped.replace(/../g, "%$&")) : escaped);
}

/** Undoes one layer. Backslashes are dropped, so their number does not matter. */
export const decodeEscapes = (text: string) => text.replace(ESCAPE, decode);

/** For each character of the decoded text, where it starts and ends in the given one. */
export function sourcesOfDecoded(text: string): [number, number][] {
  const sources: [number, number][] = [];
  let at = 0;
  for (const { 0: escaped, index } of text.matchAll(ESCAPE)) {
    while (at < index) sources.push([at, ++at]);
    at += escaped.length;
    for (let count = decode(escaped).length; count--; ) sources.push([index, at]);
  }
  while (at < text.length) sources.push([at, ++at]);
  return sources;
}
