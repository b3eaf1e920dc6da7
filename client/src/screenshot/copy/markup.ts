// The copy is written as XML text. Elements made in the page would load files, run its code and meet its policy.

export type Attributes = Record<string, string | number | boolean | null | undefined>;

/** Also drops the characters that XML cannot hold: https://www.w3.org/TR/xml/#charsets */
export const escapeXml = (text: string): string =>
  text
    .replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "");

/** `content` is markup. An attribute that is false or missing is left out. */
export function tag(name: string, attributes: Attributes, content = ""): string {
  let start = name;
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) start += ` ${key}="${escapeXml(`${value}`)}"`;
  }
  return `<${start}>${content}</${name}>`;
}
