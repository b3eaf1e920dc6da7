/** How much of the text ahead of the caret each unit passes. Any other unit passes all of it. */
const SPANS: Record<string, RegExp> = {
  word: /^\s*([\p{L}\p{N}_]+|\S?)/u,
  lineboundary: /^.*/,
};

/** Where a caret in plain text ends up after one move. */
export function offsetAfter(text: string, from: number, direction: number, unit: string): number {
  if (unit === "line") {
    const column = from - offsetAfter(text, from, -1, "lineboundary");
    const next = offsetAfter(text, from, direction, "lineboundary") + direction;
    if (next < 0 || next > text.length) return next - direction;
    const start = offsetAfter(text, next, -1, "lineboundary");
    return Math.min(start + column, offsetAfter(text, next, 1, "lineboundary"));
  }
  if (unit === "character") {
    const passed = new Intl.Segmenter().segment(text).containing(direction < 0 ? from - 1 : from);
    return from + direction * (passed?.segment.length ?? 0);
  }
  const ahead = direction < 0 ? [...text.slice(0, from)].reverse().join("") : text.slice(from);
  return from + direction * (SPANS[unit]?.exec(ahead)?.[0] ?? ahead).length;
}
