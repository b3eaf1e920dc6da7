// Counters that roll, such as Ant Design's badge, put each digit of a number in a box of its own.
import { isText } from "../dom/tree";

/** The digit, where it is all that a box holds and the box is no wider than a digit needs. */
function soleDigitOf(box: Element): string | undefined {
  let node: Node = box;
  while (node.firstChild && node.firstChild === node.lastChild) node = node.firstChild;
  if (!isText(node) || node.length !== 1 || !/\d/.test(node.data)) return undefined;
  const fontSize = parseFloat(getComputedStyle(box).fontSize);
  return box.getBoundingClientRect().width < 0.8 * fontSize ? node.data : undefined;
}

function areSideBySide(left: Element, right: Element): boolean {
  const [a, b] = [left.getBoundingClientRect(), right.getBoundingClientRect()];
  return Math.abs(a.right - b.left) < 1 && a.top < b.bottom && b.top < a.bottom;
}

/** Whether a box holds a digit that goes on from the one in the box before it. */
export function continuesNumber(box: Element): boolean {
  const previous = box.previousElementSibling;
  return !!previous && !!soleDigitOf(box) && !!soleDigitOf(previous) && areSideBySide(previous, box);
}
