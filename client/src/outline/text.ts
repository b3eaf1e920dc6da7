import { closest, drawnChildrenOf, isElement, isFrame, isRendered, isText, ownElements, styleOf } from "../dom/tree";
import { cut } from "../dom/truncate";
import { inDrawnOrder, shuffledIn } from "./order";
import { fieldValue } from "./value";

/** Counts characters as Go does: a surrogate pair is one. */
export const textLength = (text: string): number => cut(text, 0).size ?? 0;

export const sliceText = (text: string, start: number, length: number): string =>
  cut(text.slice(cut(text, start).text.length), length).text;

/** Applies CSS text-transform. */
export function transformed(text: string, transform: string): string {
  if (transform === "capitalize") return text.replace(/(^|\s)\S/g, (start) => start.toUpperCase());
  return transform === "uppercase" ? text.toUpperCase() : transform === "lowercase" ? text.toLowerCase() : text;
}

/** The rendered text of an element; of a field, its value. */
export function textOf(element: Element): string {
  if (element.matches("input:not([type=checkbox],[type=radio]),textarea,select")) return fieldValue(element);
  return flatText(element, seamsIn(element))
    .replace(/ *\0[ \0]*/g, "\n")
    .replace(/^\n+|\s+$|^ (?! )/g, "");
}

/** Whether the browser may put off drawing an element's content until it is scrolled to. */
const putsOff = (element: Element) => styleOf(element).contentVisibility === "auto";

/** The elements whose innerText would be wrong: it lacks shadow roots, frames and what is put off, has our own UI, and ignores where rows are placed. */
function seamsIn(root: Element, seams = new Set<Node>()): Set<Node> {
  const mark = (seam: Node) => {
    for (let box: Node | null = seam; box && !seams.has(box); box = box.parentNode) seams.add(box);
  };
  const walker = document.createTreeWalker(root, 1);
  for (let node: Node | null = root; node; node = walker.nextNode()) {
    const { shadowRoot, localName } = node as Element;
    if (seams.has(node)) continue;
    if (node === root ? closest(root, putsOff) : putsOff(node as Element)) {
      for (const inner of (node as Element).querySelectorAll("*")) seams.add(inner);
    } else if (!(shadowRoot || localName === "slot" || isFrame(node) || ownElements.has(node))) continue;
    mark(node);
  }
  shuffledIn(root).forEach(mark);
  return seams;
}

/** Marks the edges of blocks with NUL, so that those which meet make one line break. */
function flatText(element: Element, seams: Set<Node>): string {
  // biome-ignore lint/performance/useDomNodeTextContent: the rendered text is what is wanted
  if (!seams.has(element) && "innerText" in element) return element.innerText as string;
  const { visibility, whiteSpace, textTransform } = styleOf(element);
  const leavesTree = element.shadowRoot || element.localName === "slot" || isFrame(element);
  let text = "";
  for (const child of inDrawnOrder(drawnChildrenOf(element))) {
    if (isText(child) && visibility === "visible") {
      const data = transformed(child.data, textTransform);
      if (/^(pre|break)/.test(whiteSpace)) text += data;
      else text += data.replace(/[ \t\r\n]+/g, " ").replace(/^ /, text.endsWith(" ") ? "" : " ");
    } else if (isElement(child) && isRendered(child)) {
      const { display } = styleOf(child);
      const inner = flatText(child, leavesTree ? seamsIn(child) : seams);
      if (child.localName === "br") text += "\n";
      else if (display === "table-cell") text += child.nextElementSibling ? `${inner}\t` : inner;
      else text += /^(inline|contents)/.test(display) && !isFrame(child) ? inner : `\0${inner}\0`;
    }
  }
  return text;
}
