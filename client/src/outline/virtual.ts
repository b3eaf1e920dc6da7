// Lists that draw only the rows near their view, and keep blank room for the rest.
import { childrenOf, closest, isElement, isRendered, isText, parentOf, styleOf, viewOf } from "../dom/tree";

/** Such a list has at least so many boxes in a run, and at most so many in all. */
const FEWEST_BOXES = 3;
const MOST_BOXES = 500;
/** The style attribute by which a script keeps the room. */
const SIZED = /(height|width|padding|basis)[^;]*(\d{4}(\.\d+)?|e\+\d+)px/i;
const MOST_SIZED = 20;

const DOWN = { start: "top", size: "height" } as const;
const ACROSS = { start: "left", size: "width" } as const;
type Axis = typeof DOWN | typeof ACROSS;
type Span = [start: number, end: number];

/** `overflow` is the computed style. A list that moves its rows on `wheel` has `hidden`. */
export function isVirtualized(element: Element, overflow: string): boolean {
  if (overflow === "visible") {
    if (!SIZED.test(element.getAttribute("style") ?? "") || closest(parentOf(element), clipsRows)) return false;
    return hasBlankRoom(element, DOWN, viewOf(element).innerHeight, element.scrollHeight);
  }
  return (
    hasBlankRoom(element, DOWN, element.clientHeight, element.scrollHeight) ||
    (/^(auto|scroll)/.test(overflow) && hasBlankRoom(element, ACROSS, element.clientWidth, element.scrollWidth))
  );
}

/** A document's virtualized lists, as far as they can be found without a walk. */
export function virtualLists(root: ParentNode = document): Element[] {
  const sized = [...root.querySelectorAll("[style*=px]")].filter((box) => SIZED.test(box.getAttribute("style") ?? ""));
  const lists = new Set(sized.slice(0, MOST_SIZED).map((box) => closest(box, clipsRows) ?? box));
  return [...lists].filter((list) => isVirtualized(list, styleOf(list).overflow));
}

const clipsRows = (box: Element) =>
  (box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > 2 * box.clientWidth) &&
  !box.matches("html,body") &&
  styleOf(box).overflow !== "visible";

/** Whether a run of boxes fills the view, while much of the whole length holds nothing. */
function hasBlankRoom(list: Element, axis: Axis, view: number, length: number): boolean {
  if (!view || length < 2 * view || list.matches("html,body")) return false;
  const spans = spansIn(list, axis, view).sort(([a], [b]) => a - b);
  let blank = length;
  let isFilled = false;
  let [start, end, count] = [0, -Infinity, 0];
  for (const [from, to] of [...spans, [Infinity, Infinity] as Span]) {
    if (count) isFilled ||= count >= FEWEST_BOXES && end - start >= view / 2;
    if (from - end > view / 2) {
      // A short gap is a margin.
      if (count) blank -= end - start + (from - end < view ? from - end : 0);
      [start, count] = [from, 0];
    }
    end = Math.max(end, to);
    count++;
  }
  return isFilled && blank > Math.max(view, length / 3);
}

const holdsText = (node: Node) => isText(node) && /\S/.test(node.data);
const isPicture = (box: Element) =>
  box.matches("img,svg,canvas,video,iframe,embed,object,textarea,select") || styleOf(box).backgroundImage !== "none";

/** Where a list has content, or nowhere if it has too much. A box as long as the view, or of no length, is looked into. */
function spansIn(list: Element, axis: Axis, view: number): Span[] {
  const spans: Span[] = [];
  const boxes = [list];
  for (const box of boxes) {
    const { [axis.start]: start, [axis.size]: size } = box.getBoundingClientRect();
    if (box === list || size >= view || (!size && isRendered(box))) {
      if (boxes.length + box.childElementCount > MOST_BOXES) return [];
      const children = childrenOf(box);
      if (!children.some(holdsText) && (box === list || !isPicture(box))) {
        boxes.push(...children.filter(isElement));
        continue;
      }
    }
    if (size) spans.push([start, start + size]);
  }
  return spans;
}
