// Masks what stands under a secret's name, or has a credential's form.

import { isSecretName, MASK, NAME_PART } from "./names";

/** The page's cookies, as "name=value". */
export const cookies = new Set<string>();

// A quote or a query ends an address, so a later @ is no part of it.
const URL_PASSWORD = /(\/\/[^\s/:@"?#<]*:)(?!\d+[?#',])[^\s/@"<]+@/g;
// The value stops short of a stack frame's line and column, and of an escaped quote.
const PARAMETER = /(^|[?&#;\s"])([\w.%[\]-]+)=((?:(?!:\d+:\d+\)?$)[^\s&#;"?\\]|\\+(?![\\"]))+)/gm;
const MAX_NESTING = 3;

/** Masks the password and the secret parameters of a URL, of a form body, or of those within a text. */
export function maskParameters(text: string, nesting = 0): string {
  if (text.includes("@")) text = text.replace(URL_PASSWORD, `$1${MASK}@`);
  if (!text.includes("=")) return text;
  return text.replace(PARAMETER, (field, before, name, value) => {
    // A long key is an API's, a long code is OAuth's, and a short cookie is a preference.
    const isSecret =
      isSecretName(unescape(name).replace("[]", "")) ||
      (value.length > 19 && /^(key|code)$/.test(name)) ||
      (value.length > 7 && (cookies.has(`${name}=${value}`) || /(sid|session)$/i.test(name)));
    return isSecret || hidesSecret(value, nesting) ? `${before}${name}=${MASK}` : field;
  });
}

/** Says whether a parameter's value is an encoded URL or JSON text with a secret in it. */
function hidesSecret(value: string, nesting: number): boolean {
  if (!/%(25)*3[AD]/i.test(value)) return false;
  const decoded = unescape(value);
  return nesting > MAX_NESTING || maskByName(decoded, nesting + 1) !== decoded;
}

/** It is a JWT if it has the second part. Matching the first alone keeps a search from reading it again. */
export const JWT = /eyJ[\w-]{8,}(\.[\w.-]*)?/g;

/** Masks JWTs, and what follows the scheme of an Authorization header. */
export function maskCredentials(text: string): string {
  if (!/eyJ|B(earer|asic) /.test(text)) return text;
  return text
    .replace(JWT, (token, payload) => (payload ? MASK : token))
    .replace(/\b(Bearer |Basic (?![A-Z]?[a-z-]+\b|[A-Z]+\b))[\w.~+/=-]{8,}/g, `$1${MASK}`);
}

/** "number" is an ordinary name, until its value looks like a card's. */
const CARD_NUMBER = /(number(?:\W{1,9}|%5D=))[2-6](?:(?:[ +-]?\d){13,18}|[\d ]{4,18}$)/gi;

/** Masks a body or a message of any format. It may be cut anywhere. */
export function maskByName(text: string, nesting = 0): string {
  if (NAME_PART.test(text)) text = maskFields(text);
  return maskParameters(maskCredentials(text), nesting).replace(CARD_NUMBER, `$1${MASK}`);
}

// A name, then what leads to its value: in JSON or code, in XML, in a name and value pair, in a multipart body.
const FIELD =
  /(?<![\w$-])([\w$-]+)(?=(]?(\\*["']|)(\s*:[ \t]*(?:\s+(?=["[{]))?|>|[\s,]+\\*"?(?:value|content)\\*"?[:=]\s*|\r\n(?:.+\r\n){0,3}\r\n)))/g;

function maskFields(text: string): string {
  let masked = "";
  let copied = 0;
  for (const { 1: word = "", 2: gap = "", 3: quote, 4: lead = "", index } of text.matchAll(FIELD)) {
    if (index < copied || !NAME_PART.test(word)) continue;
    const before = text.slice(Math.max(index - 20, 0), index);
    // A name may be two words, as "API key" is.
    const name = /^(key|code)s?$/i.test(word) ? (/[a-z]+ $/i.exec(before)?.[0] ?? "") + word : word;
    if (!isSecretName(name)) continue;
    const from = index + word.length + gap.length;
    const rest = text.slice(from);
    const isPart = quote && lead.endsWith("\n");
    const isBare = !quote && !/^\\*["']/.test(rest);
    let length: number;
    if (isPart) length = rest.search(/\r\n--|$/);
    else if (isBare) length = lengthOfBareValue(before, word, lead, rest);
    else length = lengthOfValue(rest);
    const value = rest.slice(0, length).trim();
    const isCount = word === "tokens" && /^\d+$/.test(value);
    if (isCount || tellsNoSecret(value)) continue;
    const mark = isPart || isBare ? "" : quote || (/^\\*./.exec(rest)?.[0] ?? "");
    masked += text.slice(copied, from) + mark + MASK + mark;
    copied = from + length;
  }
  return masked + text.slice(copied);
}

/** The length of a value with no quotes, in a tag, a header or a sentence. It is 0 for prose. */
function lengthOfBareValue(before: string, name: string, lead: string, rest: string): number {
  if (lead === ">") return /[<:]$/.test(before) ? rest.search(/<\/|$/) : 0;
  if (rest.startsWith(`${MASK} `)) return 0;
  // A line that starts with "auth:" more often comes from that part of the app.
  if (/(^|\n)$/.test(before) && !/^auth$/i.test(name)) return rest.search(/$/m);
  // "Invalid token: expired" is prose, and "//auth:8080" is an address.
  const prose = /passw/i.test(name)
    ? /^[A-Za-z][a-z]*( \w|ed\b)/
    : /^(?!Basic |Token )[A-Za-z][a-z]{0,11}([\s.,;)"\\]|$)/;
  if (!lead.endsWith(" ") || prose.test(rest)) return 0;
  if (/^[[{]/.test(rest)) return lengthOfValue(rest);
  return rest.search(/cookie|authorization/i.test(name) ? /\\*"|$/m : /[\s"]|\\"|$/);
}

/** An empty value, a flag, or a server's list of complaints about the field, which is the cause that is being sought. */
function tellsNoSecret(value: string): boolean {
  const complaint = /"[^"]*\b(must (be|contain|have)|is (too|required)|can't be|n['o]t match)\b[^"]*"/g;
  return (
    /^(null|true|false|[\\"']*)$/.test(value) ||
    (value.length < 1000 && /^\[[\s,]*]$/.test(value.replace(complaint, "")))
  );
}

/** The length of the JSON value that a text starts with, however often it is escaped. All of it, if it has no end. */
function lengthOfValue(text: string): number {
  let depth = 0;
  let quote = "";
  let escapes = 0;
  let slashes = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text[at] as string;
    if (quote) {
      if (char === quote && slashes % (2 * escapes + 2) === escapes) quote = "";
      if (!quote && !depth) return at + 1;
    } else if ("\"'".includes(char)) {
      quote = char;
      escapes = slashes;
    } else if ("[{".includes(char)) depth++;
    else if (!depth && ",]}\n".includes(char)) return at;
    else if ("]}".includes(char) && !--depth) return at + 1;
    slashes = char === "\\" ? slashes + 1 : 0;
  }
  return text.length;
}
