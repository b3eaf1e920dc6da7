import { JWT } from "../../secrets/by-name";
import { heldRanges } from "../../secrets/by-value";

/** Puts a dot for each character of a secret or a JWT. The length stays, as places are measured on the page's own text. */
export function withDots(text: string): string {
  let dotted = "";
  for (const [start, end] of heldRanges(text)) dotted += text.slice(dotted.length, start) + "•".repeat(end - start);
  dotted += text.slice(dotted.length);
  return dotted.replace(JWT, (token, payload) => (payload ? "•".repeat(token.length) : token));
}
