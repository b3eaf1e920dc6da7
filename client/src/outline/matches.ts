import { closest, parentOf } from "../dom/tree";
import { type Item, wordsOf } from "./item";
import { isRepeat } from "./shape";

/** The most lines of a match's card or section that come with it. */
const CONTEXT = 8;

const sizeOf = (item: Item): number => (item.children ?? []).reduce((sum, child) => sum + sizeOf(child), 1);
const isHeading = (item?: Item) => item?.line.role === "heading";

/** Keeps the lines that match, each with its row or card, its heading, its table's header and its ancestors. */
export function keepMatches(items: Item[], pattern: RegExp, budget: number): Item[] {
  let room = budget;
  let unsent: Item | undefined;

  function filter(siblings: Item[]): Item[] {
    const kept = new Map<number, Item>();
    const keepWhole = (at: number): void => {
      const item = siblings[at];
      if (item && sizeOf(item) <= CONTEXT) kept.set(at, item);
      else if (item && !kept.has(at)) kept.set(at, { ...item, children: [gapFor(item.children ?? [])] });
    };
    let heading = -1;
    siblings.forEach((item, at) => {
      if (isHeading(item)) heading = at;
      const words = wordsOf(item);
      const isMatch = pattern.test(words);
      if (isMatch && room < 0) {
        unsent ??= { line: { skipped: 0 }, node: item.node };
        unsent.line.skipped = (unsent.line.skipped ?? 0) + 1;
      }
      const isShown = isMatch && room >= 0;
      if (isShown) room -= Math.min(words.length, 1000) + 3;
      const inside = item.children ? filter(item.children) : [];
      if (!isShown && !inside.length) return;

      if (inside.length) kept.set(at, { ...item, children: inside });
      if (isShown || /^(listitem|article|group|clickable)$/.test(item.line.role ?? "")) keepWhole(at);
      keepWhole(heading);
      if (item.line.role === "row" && siblings[0]?.parts?.some((cell) => cell.line.role === "columnheader"))
        keepWhole(0);
      if (isShown) companions(siblings, at).forEach(keepWhole);
    });
    return [...kept].sort(([a], [b]) => a - b).map(([, item]) => item);
  }

  const found = filter(items);
  return unsent ? [...found, unsent] : found;
}

function gapFor(items: Item[]): Item {
  return { line: { skipped: items.length }, node: (items[0] as Item).node };
}

/** The neighbours that belong with a match: the rest of its card, or the start of the section that it heads. */
function companions(siblings: Item[], at: number): number[] {
  const match = siblings[at] as Item;
  if (match.line.role === "row" || (match.parts && !isHeading(match))) return [];
  const card = closest(parentOf(match.node), (box) => box.childElementCount > 1 && isRepeat(box));
  const inCard: number[] = [];
  for (let near = at - CONTEXT; near <= at + CONTEXT; near++) {
    const item = siblings[near];
    if (item && card?.contains(item.node)) inCard.push(near);
  }
  if (inCard.length > 1 && inCard.length <= CONTEXT) return inCard;
  const section: number[] = [];
  for (let next = at + 1; isHeading(match) && next <= at + 3 && !isHeading(siblings[next]); next++) section.push(next);
  return section;
}
