// The rows of lists and tables around an element, and what they say.
import { childrenOf, isElement, isText, parentOf } from "../dom/tree";

/** What a row says. It holds no nodes, so it can be kept for as long as a ref. */
export interface RowContent {
  /** Its texts in order, and then its labels. */
  texts: string[];
  /** Those and what its fields hold, as one string to compare. */
  all: string;
}

/** A row as it was when an element in it got its ref. */
export interface SeenRow {
  row: WeakRef<Element>;
  list: WeakRef<Node>;
  /** The row's tag and first class, by which it is found once its list is gone. */
  tag: string;
  className?: string;
  content: RowContent;
  place: string;
  listLength?: number;
  /** The rows before and after it. */
  neighbours: RowContent[];
}

const NEIGHBOURS_EACH_SIDE = 4;
/** A row is known by how it starts. */
const MAX_NODES_READ = 120;
const MAX_TEXT_LENGTH = 200;

export function readRow(row: Element): RowContent {
  const [texts, labels, values]: [string[], string[], string[]] = [[], [], []];
  let nodesLeft = MAX_NODES_READ;
  const read = (node: Node): void => {
    if (isText(node)) {
      const text = node.data.trim().slice(0, MAX_TEXT_LENGTH);
      if (text) texts.push(text);
    } else if (isElement(node)) {
      const tag = node.localName;
      if (tag === "style" || tag === "script") return;
      const label = node.getAttribute(tag === "img" ? "alt" : "aria-label");
      if (label) labels.push(label);
      if (tag === "input" || tag === "textarea" || tag === "select") {
        values.push((node as HTMLInputElement).value.slice(0, MAX_TEXT_LENGTH));
        return;
      }
      if (node.shadowRoot || tag === "slot") for (const child of childrenOf(node)) nodesLeft-- > 0 && read(child);
      else for (let child = node.firstChild; child && nodesLeft-- > 0; child = child.nextSibling) read(child);
    }
  };
  read(row);
  texts.push(...labels);
  return { texts, all: [...texts, ...values].join("\n") };
}

/** Where a virtual list has put a row. */
export const placeOf = (row: Element): string =>
  ["style", "aria-rowindex", "aria-posinset", "data-index"].map((name) => row.getAttribute(name)).join();

const isRowByRole = (element: Element) =>
  element.localName === "tr" ||
  element.localName === "li" ||
  /^(row|listitem|option|treeitem)$/.test(element.getAttribute("role") ?? "");

/** Whether two siblings were drawn from one template. A class may tell only a state, such as odd or selected. */
function isAlike(row: Element, other: Element): boolean {
  if (row.localName !== other.localName) return false;
  if (isRowByRole(row)) return true;
  if (row.firstElementChild?.localName !== other.firstElementChild?.localName) return false;
  const classes = [...row.classList];
  if (classes.some((name) => other.classList.contains(name))) return true;
  return (!classes.length || !other.classList.length) && row.childElementCount === other.childElementCount;
}

export function neighboursOf(row: Element): Element[] {
  const found: Element[] = [];
  for (const side of ["previousElementSibling", "nextElementSibling"] as const) {
    let other = row[side];
    for (let count = 0; other && count < NEIGHBOURS_EACH_SIDE; count++, other = other[side])
      if (isAlike(row, other)) found.push(other);
  }
  return found;
}

/** The page cannot change while one outline is made, so each row is read once for it. */
let cache:
  | {
      rows: Map<Element, SeenRow[]>;
      contents: Map<Element, RowContent>;
      lengths: Map<Element | null, number | undefined>;
    }
  | undefined;

/** The rows that an element is or is in, innermost first. */
export function rowsAround(element: Element | null): SeenRow[] {
  if (!element || element.localName === "body") return [];
  if (!cache) {
    cache = { rows: new Map(), contents: new Map(), lengths: new Map() };
    Promise.resolve().then(() => (cache = undefined));
  }
  const { rows, contents, lengths } = cache;
  const known = rows.get(element);
  if (known) return known;
  const contentOf = (row: Element) => contents.get(row) ?? (contents.set(row, readRow(row)).get(row) as RowContent);
  const lengthOf = (list: Element | null) => lengths.get(list) ?? lengths.set(list, list?.childElementCount).get(list);
  const isCell = /^t[dh]$/.test(element.localName) || /cell$/.test(element.getAttribute("role") ?? "");
  const neighbours = isCell ? [] : neighboursOf(element);
  let around = rowsAround(parentOf(element));
  if (neighbours.length || isRowByRole(element)) {
    const seen: SeenRow = {
      row: new WeakRef(element),
      list: new WeakRef(element.parentNode ?? element),
      tag: element.localName,
      className: element.classList[0],
      content: contentOf(element),
      place: placeOf(element),
      listLength: lengthOf(element.parentElement),
      neighbours: neighbours.map(contentOf),
    };
    around = [seen, ...around];
  }
  rows.set(element, around);
  return around;
}
