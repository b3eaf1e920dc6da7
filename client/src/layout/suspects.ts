// Gathers the facts about what may be overflow, clipping or overlap. The hub decides which of them are faults.
import { childrenOf, isText } from "../dom/tree";
import type { LayoutSuspect, Rect } from "../wire.gen";
import type { Measured } from "./measure";
import { clips, isOutOfFlow } from "./traits";

const MAX_OF_A_KIND = 500;
/** Bounds the cost of a page on which everything lies in one place. */
const MAX_NEIGHBOURS = 60;
const ROW_HEIGHT = 32;
const CONTROL = /^(button|input|select|textarea|img)$/;
const FIELD = /^(input|select|textarea|img)$/;

/** What a box lies in. */
interface Surroundings {
  /** The nearest box that clips or scrolls, and the nearest that does so or has a visible edge. */
  clipper?: Measured;
  frame?: Measured;
  /** The nearest box that scrolls, sticks or is fixed. What is in two of them meets only in passing. */
  layer?: Measured;
}

/** A text or a control. */
interface Item extends Surroundings {
  box: Measured;
  /** Holds all of it, and may be larger. `shown` is what its own clipping leaves of that. */
  reach: Rect;
  shown: Rect;
  lines?: Rect[];
}

const isPage = ({ tag }: Measured) => tag === "html" || tag === "body";
const right = ({ x, width }: Rect) => x + width;
const bottom = ({ y, height }: Rect) => y + height;
const meet = (a: Rect, b: Rect) =>
  right(a) - b.x > 2 && right(b) - a.x > 2 && bottom(a) - b.y > 2 && bottom(b) - a.y > 2;
const excessOf = (inner: Rect, outer: Rect) => ({
  x: Math.max(0, right(inner) - right(outer), outer.x - inner.x),
  y: Math.max(0, bottom(inner) - bottom(outer), outer.y - inner.y),
});

function surroundingsIn(box: Measured, outer: Surroundings): Surroundings {
  const { traits } = box;
  if (isPage(box)) return box.parent && box.tag === "html" ? { layer: box } : outer;
  let inner = traits.position === "fixed" || traits.position === "sticky" ? { layer: box } : outer;
  if (traits.position === "absolute") {
    inner = { layer: outer.layer, clipper: outer.clipper?.traits.position === "static" ? undefined : outer.clipper };
  }
  if (clips(traits)) {
    const scrolls = /auto|scroll/.test(traits.overflowX + traits.overflowY);
    return { clipper: box, frame: box, layer: scrolls ? box : inner.layer };
  }
  const hasEdge = (traits.hasBackground || traits.hasBorder) && !/^(inline|contents|table-row.*)$/.test(traits.display);
  return hasEdge ? { ...inner, frame: box } : inner;
}

function reachOf(box: Measured): Rect {
  const { element, traits, x, y, width, height } = box;
  if (!box.hasText || traits.display === "inline") return box;
  const wide = element.scrollWidth;
  const tall = traits.limitsHeight ? element.scrollHeight : 0;
  return wide > width + 1 || tall > height + 1
    ? { x, y, width: Math.max(width, wide), height: Math.max(height, tall) }
    : box;
}

/** Where the item is really drawn. This is slow, so it is asked only of suspects. */
function linesOf(item: Item): Rect[] {
  const { box } = item;
  if (!box.hasText) return [box];
  const [left, top] = box.inner.flow;
  item.lines ??= childrenOf(box.element)
    .filter((node) => isText(node) && /\S/.test(node.data))
    .flatMap((node) => {
      const range = document.createRange();
      range.selectNodeContents(node);
      return [...range.getClientRects()].slice(0, 200);
    })
    .map(({ x, y, width, height }) => ({ x: x + left, y: y + top, width, height }));
  return item.lines;
}

/** A box and those around it, up to but without one that holds `other`. */
function pathApartFrom(box: Measured, other: Measured): Measured[] {
  const around = new Set<Measured>();
  for (let at: Measured | undefined = other; at; at = at.parent) around.add(at);
  const path: Measured[] = [];
  for (let at: Measured | undefined = box; at && !around.has(at); at = at.parent) path.push(at);
  return path;
}

function isSlide({ element, width }: Measured, frame: Measured): boolean {
  if (width < frame.width / 8) return false;
  const own = element.getBoundingClientRect();
  return [element.previousElementSibling, element.nextElementSibling].some((sibling) => {
    const other = sibling?.localName === element.localName && sibling.getBoundingClientRect();
    return other && Math.abs(other.width - own.width) < 1 && Math.abs(other.x - own.x) >= own.width - 1;
  });
}

const isReachable = (excess: number, overflow: string) => excess <= 1 || overflow === "auto" || overflow === "scroll";

function outside(item: Item, frame?: Measured): LayoutSuspect | undefined {
  if (!frame) return;
  const rough = excessOf(item.reach, frame);
  const { overflowX, overflowY } = frame.traits;
  if (isReachable(rough.x, overflowX) && isReachable(rough.y, overflowY)) return;
  const lines = linesOf(item);
  const excesses = lines.map((line) => excessOf(line, frame));
  const path = pathApartFrom(item.box, frame);
  return {
    kind: "outside",
    element: item.box.place,
    other: frame.place,
    x: Math.max(0, ...excesses.map(({ x }) => x)),
    y: Math.max(0, ...excesses.map(({ y }) => y)),
    lineHeight: lines[0]?.height,
    frame: { x: 0, y: 0, width: frame.width, height: frame.height },
    overflowX,
    overflowY,
    ellipsis: frame.traits.hasEllipsis,
    slide: path.some((box) => isSlide(box, frame)),
    positioned: path.some(({ traits }) => isOutOfFlow(traits) || traits.isTransformed),
    field: item.box.tag === "img",
  };
}

function overlap(a: Item, b: Item): LayoutSuspect | undefined {
  const paths = [pathApartFrom(a.box, b.box), pathApartFrom(b.box, a.box)];
  if (paths.some((path) => !path.length)) return;
  const drawnLinesOf = (item: Item) =>
    linesOf(item).filter(
      (line) =>
        !item.clipper ||
        item.clipper === item.layer ||
        (excessOf(line, item.clipper).y < line.height / 2 && meet(line, item.clipper)),
    );
  const others = drawnLinesOf(b);
  for (const line of drawnLinesOf(a)) {
    const other = others.find((each) => meet(line, each));
    if (!other) continue;
    const positioned = paths.filter((path) => path.some(({ traits }) => isOutOfFlow(traits)));
    return {
      kind: "overlap",
      element: b.box.place,
      other: a.box.place,
      x: Math.min(right(line), right(other)) - Math.max(line.x, other.x),
      y: Math.min(bottom(line), bottom(other)) - Math.max(line.y, other.y),
      lineHeight: Math.min(line.height, other.height),
      positioned: positioned.length > 0,
      backed: positioned.flat().some(({ traits }) => traits.hasBackground),
      field: [a, b].some(({ box }) => FIELD.test(box.tag)),
    };
  }
}

function* overlaps(items: Item[], found: LayoutSuspect[]): Generator<void> {
  const rows = new Map<number, Item[]>();
  let count = 0;
  for (const item of items) {
    const first = Math.floor(item.shown.y / ROW_HEIGHT);
    const last = Math.min(Math.floor(bottom(item.shown) / ROW_HEIGHT), first + 100);
    for (let at = first; at <= last; at++) {
      const row = rows.get(at) ?? [];
      for (const other of row) {
        if (other.layer !== item.layer || other.box === item.box.parent || !meet(item.shown, other.shown)) continue;
        const isFirstSharedRow = at === Math.max(first, Math.floor(other.shown.y / ROW_HEIGHT));
        const suspect = isFirstSharedRow && overlap(other, item);
        if (suspect && found.push(suspect) && ++count === MAX_OF_A_KIND) return;
      }
      if (row.length < MAX_NEIGHBOURS) row.push(item);
      rows.set(at, row);
    }
    if (item.box.place % 64 === 0) yield;
  }
}

/** The box that reaches furthest past the side of a page that is wider than its window. */
function tooWide(boxes: Measured[], around: Surroundings[]): LayoutSuspect[] {
  const { scrollWidth, clientWidth } = document.scrollingElement ?? document.documentElement;
  if (scrollWidth <= clientWidth) return [];
  let [widest, most] = [0, 0];
  for (const box of boxes) {
    const outer = box.parent && around[box.parent.place];
    if (outer?.clipper || outer?.layer || box.traits.position === "fixed") continue;
    const reach = clips(box.traits) ? box : reachOf(box);
    const excess = excessOf(reach, { x: 0, y: 0, width: clientWidth, height: 0 }).x;
    if (excess > most + 1 && excess <= scrollWidth - clientWidth + 1) [widest, most] = [box.place, excess];
  }
  const overflowX = boxes.find((box) => isPage(box) && box.traits.overflowX !== "visible")?.traits.overflowX;
  return [{ kind: "wide", element: widest, other: 0, x: scrollWidth - clientWidth, y: 0, overflowX }];
}

/** Pauses often. */
export function* findSuspects(boxes: Measured[]): Generator<void, LayoutSuspect[]> {
  const around: Surroundings[] = [];
  const items: Item[] = [];
  const found: LayoutSuspect[] = [];
  for (const box of boxes) {
    const outer = (box.parent && around[box.parent.place]) ?? {};
    const inner = surroundingsIn(box, outer);
    around[box.place] = inner;
    const { isUnseen, isVisible } = box.traits;
    const isControl = !box.hasText && CONTROL.test(box.tag);
    if ((!box.hasText && !isControl) || isUnseen || !isVisible || box.width < 2 || box.height < 2) continue;
    const { clipper, frame, layer } = isControl && !isOutOfFlow(box.traits) ? outer : inner;
    const reach = reachOf(box);
    const item = { box, reach, shown: clips(box.traits) ? box : reach, clipper, frame, layer };
    items.push(item);
    for (const limit of frame === clipper ? [frame] : [frame, clipper]) {
      const suspect = found.length < MAX_OF_A_KIND && outside(item, limit);
      if (suspect) found.push(suspect);
    }
    if (items.length % 64 === 0) yield;
  }
  yield* overlaps(items, found);
  return [...tooWide(boxes, around), ...found];
}
