// The little reading of CSS text that cannot wait for the hub, because the browser must be asked about the parts.

const TOKEN = /\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()[\],&]/gs;

/** Splits a list at its own commas. It ends at a bracket that closes one opened before the text. */
export function splitList(text: string): { items: string[]; length: number } {
  const items: string[] = [];
  let [depth, start, end] = [0, 0, text.length];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (depth < 0) {
      end = index;
      break;
    }
    if (token === "," && !depth) {
      items.push(text.slice(start, index).trim());
      start = index + 1;
    }
  }
  return { items: [...items, text.slice(start, end).trim()], length: end };
}

/** Writes out the & of a nested selector, keeping its meaning and its specificity: https://drafts.csswg.org/css-nesting/#nest-selector */
export function unnest(selector: string, parent: string): string {
  const simple = /^[\w.#-]+$/.test(parent);
  return selector.replace(TOKEN, (token, at: number) => {
    if (token !== "&") return token;
    return simple && !at && !/^[\w-]/.test(selector.slice(1)) ? parent : `:is(${parent})`;
  });
}

/** Undoes what input/widen-rules.ts does to :hover and :focus. */
export function asAuthored(selector: string): string {
  return selector.replace(
    /:is\((:hover|:focus), ?(?:\[data-web-bridge-hover]|:where\(:focus-within:is\([^)]*\)\))\)/g,
    "$1",
  );
}

/** Replaces each var() in a value. It throws the name of a variable that has neither a value nor a fallback. */
export function substitute(value: string, style: CSSStyleDeclaration): string {
  const found = [...value.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\bvar\(/gi)].find(([text]) =>
    text.endsWith("("),
  );
  if (!found) return value;
  const rest = value.slice(found.index + 4);
  const { items, length } = splitList(rest);
  const [name = "", ...fallback] = items;
  const own = style.getPropertyValue(name);
  if (!own && !fallback.length) throw name;
  const after = substitute(rest.slice(length + 1), style);
  return value.slice(0, found.index) + (own || substitute(fallback.join(", "), style)) + after;
}
