import type { Line } from "../wire.gen";
import { truncateLine } from "./describe";
import { refOf } from "./refs";

/** A line while the outline is still a tree. Refs are given last, so that only lines that are sent use up numbers. */
export interface Item {
  line: Line;
  /** Where the line starts. */
  node: Node;
  /** What the line's ref will point at. */
  target?: Element;
  parts?: Item[];
  children?: Item[];
}

export const isPlainText = ({ line, parts, children }: Item): boolean =>
  !line.role && !line.skipped && !parts && !children;

/** All that a line says in the page's words. */
export function wordsOf({ line, parts = [] }: Item): string {
  return [line.name, line.value, ...(line.options ?? []), ...parts.map(wordsOf)].filter(Boolean).join(" ");
}

/** Lays items out as lines. `onItem` sees every whole line; `around` is the place to keep in a text that is cut. */
export function toLines(items: Item[], onItem?: (item: Item) => void, around?: RegExp): Line[] {
  const lines: Line[] = [];
  const finish = ({ line, target, parts }: Item): Line => {
    if (target) line.ref = refOf(target);
    if (parts) line.parts = parts.map(finish);
    return truncateLine(line, around);
  };
  const add = (item: Item, depth: number): void => {
    if (depth) item.line.depth = depth;
    lines.push(finish(item));
    onItem?.(item);
    for (const child of item.children ?? []) add(child, depth + 1);
  };
  for (const item of items) add(item, 0);
  return lines;
}
