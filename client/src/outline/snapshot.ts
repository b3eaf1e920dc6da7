import { childrenOf, closest, frameOf, isElement, isRendered, isTag, isText, parentOf, viewOf } from "../dom/tree";
import { pageInfo } from "../link/info";
import type { Outline, SnapshotArgs } from "../wire.gen";
import { toLines } from "./item";
import { keepMatches } from "./matches";
import { inDrawnOrder } from "./order";
import { findRendered } from "./selectors/find";
import { isRepeat } from "./shape";
import { mayMention, patternFor } from "./skim";
import { type Guide, MAX_OPTIONS, walk } from "./walk";

const structure = "h1,h2,h3,main,nav,aside,form,footer,dialog,[role$=dialog],[role=alert],[role=heading]";

export function snapshot({ selector, find, offset = 0, budget }: SnapshotArgs): Outline {
  const modal = selector || find ? undefined : topModal();
  const matches = new Set(modal ? [modal] : findRendered(selector).shown);
  const roots = [...matches].filter((match) => !closest(parentOf(match), (box) => matches.has(box)));
  const passed = new Set<Node>();
  if (offset) passOver(roots, offset, passed);

  const decide = find ? searching(find) : offset ? reading(budget) : skimming(budget);
  const guide: Guide = {
    decide: (node, weight) => (passed.has(node) ? "pass" : decide(node, weight)),
    listsOptions: (select) => matches.has(select) || (!!find && select.length > MAX_OPTIONS),
  };
  const pattern = find ? patternFor(find) : undefined;
  const all = walk(roots, guide);
  const starts = new Map<Node, number>();
  const nodes: Node[] = [];
  const lines = toLines(pattern ? keepMatches(all, pattern, budget) : all, ({ node }) => nodes.push(node), pattern);
  for (const node of nodes) starts.set(node, 0);

  let count = 0;
  const number = (node: Node): void => {
    if (starts.has(node)) starts.set(node, count);
    count++;
    inDrawnOrder(childrenOf(node)).forEach(number);
  };
  roots.forEach(number);
  lines.forEach((line, index) => {
    const node = nodes[index] as Node;
    const box = isElement(node) ? node : parentOf(node);
    line.at = starts.get(node);
    if (box && !line.skipped && isInView(box)) line.inView = true;
  });
  const { title = "", url = "" } = pageInfo();
  return { title, url, lines, nodes: count, modal: !!modal };
}

/** The native modal dialog that makes the rest of the page inert. Of several, only the top one can have the focus. */
function topModal(): Element | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  const around = closest(focused, (box) => box.matches("dialog:modal"));
  return around ?? [...document.querySelectorAll("dialog:modal")].at(-1);
}

/** Collects the nodes that end before the one at an offset. */
function passOver(nodes: Node[], offset: number, passed: Set<Node>): number {
  let left = offset;
  for (const node of nodes) {
    if (!left) return -1;
    left = passOver(inDrawnOrder(childrenOf(node)), left - 1, passed);
    if (left < 0) break;
    passed.add(node);
  }
  return left;
}

function isInView(element: Element, { top, bottom, left, right } = element.getBoundingClientRect()): boolean {
  const { innerWidth, innerHeight } = viewOf(element);
  const frame = frameOf(element);
  return bottom > 0 && right > 0 && top < innerHeight && left < innerWidth && (!frame || isInView(frame));
}

/** Visits everything until the budget is full. */
function reading(budget: number): Guide["decide"] {
  const shows = (node: Node) =>
    isElement(node) ? isRendered(node) || isTag(node, "option") : isText(node) && /\S/.test(node.data);
  return (node, weight) => (weight > budget && shows(node) ? "gap" : "visit");
}

/** Once the budget is full, visits what is in view, and for a while longer the structure and what is no repeat. */
function skimming(budget: number): Guide["decide"] {
  return (node, weight) => {
    if (weight <= budget || !isElement(node)) return "visit";
    const box = node.getBoundingClientRect();
    // What has no height is hidden, or only holds something that floats.
    if (!box.height || isInView(node, box)) return "visit";
    if (weight < 2 * budget && !isRepeat(node)) return "visit";
    return weight < 3 * budget && (node.matches(structure) || node.querySelector(structure)) ? "visit" : "gap";
  };
}

/** Passes over the rows of long lists and tables that cannot match. */
function searching(text: string): Guide["decide"] {
  const mayMatch = mayMention(text);
  const isCrowded = new Map<Node | null, boolean>();
  return (node) => {
    const parent = node.parentElement;
    if (!parent || !isElement(node)) return "visit";
    if (!isCrowded.has(parent)) isCrowded.set(parent, parent.childElementCount > 50);
    const isRow = isCrowded.get(parent) && node.previousElementSibling && node.matches("tr,li,div,article,[role=row]");
    return isRow && !mayMatch(node) ? "pass" : "visit";
  };
}
