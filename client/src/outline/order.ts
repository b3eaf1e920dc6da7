// A grid that places its rows by style keeps them in the document in whatever order they were made.
import { isElement, isText, styleOf } from "../page/tree";

const isPlaced = (row?: Element) => /translate|top:/.test(row?.getAttribute("style") ?? "");

/** Siblings from top to bottom where they are one column of placed rows, and otherwise as they are. */
export function inDrawnOrder(children: Node[]): Node[] {
  if (children.length < 2 || !isPlaced(children.findLast(isElement))) return children;
  if (children.some((child) => isText(child) && /\S/.test(child.data))) return children;
  const rows = children.filter(isElement);
  if (rows.some((row) => styleOf(row).position !== "absolute")) return children;
  const placed = rows.map((row) => ({ row, box: row.getBoundingClientRect() }));
  if (new Set(placed.filter(({ box }) => box.width).map(({ box }) => box.left)).size > 1) return children;
  return placed.sort((a, b) => a.box.top - b.box.top).map(({ row }) => row);
}

/** The boxes in one tree whose children are drawn in another order. */
export function shuffledIn(root: Element): Element[] {
  return [...root.querySelectorAll("[style]:last-child")]
    .filter(isPlaced)
    .map((last) => last.parentElement as Element)
    .filter((box) => inDrawnOrder([...box.children]).some((row, at) => row !== box.children[at]));
}
