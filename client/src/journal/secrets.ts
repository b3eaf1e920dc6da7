/** What stands in for a secret. */
export const MASK = "***";

// Most words count only at the end of a name: accessToken is a secret, tokenCount and maxTokens are not.
const SECRET_NAME =
  /passw(or)?d|secret(?!ar)|(token|(api|access|private|subscription).?key|authorization|cookie|credentials?|sess(ion)?.?id|signature|passphrase|passcode|jwt|csrf|pwd)]?$|(^|\[)(x-)?(auth|(new|old|user|confirm)?[_-]?p(ass|w)|otp|pin|cv[cv]|sig)]?$/i;

/** Says whether a field, header or parameter of this name is likely to hold a secret. */
export function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name);
}

// A quote or a query ends an address, so a later @ is no part of it.
const URL_PASSWORD = /(\/\/[^\s/:@"?#<]*:)(?!\d+[?#',])[^\s/@"<]+@/g;
// The value stops short of a stack frame's line and column, and of an escaped quote.
const PARAMETER = /(^|[?&#;\s"])([\w.%[\]-]+)=((?:(?!:\d+:\d+\)?$)[^\s&#;"?\\]|\\+(?![\\"]))+)/gm;

/** Masks the password and the secret parameters of a URL, of a form body, or of those within a text. */
export function maskUrl(url: string): string {
  if (!/[=@]/.test(url)) return url;
  return url.replace(URL_PASSWORD, `$1${MASK}@`).replace(PARAMETER, (field, before, name, value) => {
    // A long key is an API's, and a long code is OAuth's.
    const isSecret = isSecretName(name.replace(/%5D$/i, "")) || (/^(key|code)$/.test(name) && value.length > 19);
    return isSecret || hidesSecret(value) ? `${before}${name}=${MASK}` : field;
  });
}

/** Says whether a parameter's value is an encoded URL or JSON text with a secret in it. */
function hidesSecret(value: string): boolean {
  const decoded = unescape(value);
  return /%3[AD]/i.test(value) && maskText(decoded) !== decoded;
}

// A word, then perhaps what leads to its value: in JSON or code, in XML, in a name and value pair, in a multipart body.
const FIELD =
  /([\w$-]+)(?=(]?(\\*["']|)(\s*:[ \t]*(?:\s+(?=["[{]))?|>|[\s,]+\\*"?(?:value|content)\\*"?[:=]\s*|\r\n(?:.+\r\n){0,3}\r\n))|)/g;

/** Masks the secrets of a body or a message of any format. It may be cut anywhere. */
export function maskText(text: string): string {
  let masked = "";
  let copied = 0;
  for (const { 1: name = "", 2: gap = "", 3: quote, 4: lead, index } of text.matchAll(FIELD)) {
    if (!lead || index < copied || !isSecretName(name)) continue;
    const from = index + name.length + gap.length;
    const isPart = quote && lead.endsWith("\n");
    // "Invalid token: expired" is prose. A bare name takes a bare value only as a tag, or at the start of a line.
    const before = text[index - 1] ?? "\n";
    const isBare = !quote && !/^\\*["']/.test(text.slice(from, from + 9));
    if (isBare && !(lead === ">" ? "<:" : "\n").includes(before)) continue;
    const rest = text.slice(from);
    const length =
      isPart || isBare ? rest.search(isPart ? /\r\n--|$/ : lead === ">" ? /<\/|$/ : /$/m) : lengthOfValue(rest);
    if (tellsNoSecret(rest.slice(0, length).trim())) continue;
    const mark = isPart || isBare ? "" : quote || (/^\\*./.exec(rest)?.[0] ?? "");
    masked += text.slice(copied, from) + mark + MASK + mark;
    copied = from + length;
  }
  return maskUrl(masked + text.slice(copied)).replace(
    /\b(Bearer )[\w.~+/=-]{8,}|\beyJ[\w-]{8,400}\.[\w.-]*/g,
    `$1${MASK}`,
  );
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
