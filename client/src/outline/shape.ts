// How an element and what it holds become lines, in as few words as keep their meaning.
import { hintOf } from "./describe";
import { type Item, isPlainText, wordsOf } from "./item";
import { labellersOf } from "./name";
import { cellRoles, controlRoles, fieldRoles, namedByContent } from "./role";

/** Roles that say nothing without a name, a state or a ref. What is in `main` is left at the top level. */
const quietRoles =
  /^(|main|paragraph|list|listitem|group|region|figure|rowgroup|separator|image|document|term|definition)$/;

const toggleRoles = /^(switch|checkbox|radio)$/;

/** Whether an element is one of a run of its like: a card or a row made of divs. */
export function isRepeat(element: Element): boolean {
  const isLike = (other: Element | null) =>
    other?.localName === element.localName && other.classList[0] === element.classList[0];
  return isLike(element.previousElementSibling) || isLike(element.nextElementSibling);
}

/** The items as parts of one line, or undefined where they have structure of their own or are too many. */
function asParts(items: Item[], most: number): Item[] | undefined {
  if (items.length > most || items.some(({ line, children }) => children || line.skipped || line.role === "row"))
    return;
  const parts = items.flatMap((item) => (!item.line.role && item.parts) || item);
  return parts.length > most || parts.some((part) => part.parts && part.line.role !== "heading") ? undefined : parts;
}

/** Names differ from text in spacing, and in case where CSS changes it. */
const plain = (text: string) => text.replace(/ /g, "").toLowerCase();

/** Drops text that only repeats the name of the control beside it or the element around it: a label or a caption. */
function withoutEchoes(items: Item[], name?: string): Item[] {
  return items.filter((item, at) => {
    const text = plain(item.line.name ?? "");
    // A name also holds the marks that CSS puts around a label.
    const echoes = (other?: string) => other && [plain(other), plain(other).replace(/^\*|\*?:?$/g, "")].includes(text);
    const isLabelOf = (other?: Item) => other?.target && echoes(other.line.name);
    if (!isPlainText(item)) return !(isLabelOf(items[at + 1]) && standsForLabel(item, items[at + 1] as Item));
    return !(echoes(name) || isLabelOf(items[at - 1]) || isLabelOf(items[at + 1]));
  });
}

/** Whether a clickable text is what a field is labelled by, which like a <label> only hands it the focus. */
function standsForLabel({ line, node, parts, children }: Item, field: Item): boolean {
  if (line.role !== "clickable" || parts || children || !fieldRoles.has(field.line.role ?? "")) return false;
  return labellersOf(field.target as Element).some((label) => node.contains(label));
}

/** The items that stand for an element, given its own and those of its content. */
export function shape(item: Item, allContent: Item[]): Item[] {
  const { line, target } = item;
  const element = item.node as Element;
  const role = line.role ?? "";
  let content = withoutEchoes(allContent, line.name);
  const [first] = content;
  const onlyText = content.length === 1 && first && isPlainText(first) ? first.line.name : undefined;

  // A wrapper around one control adds nothing to it.
  if (quietRoles.test(role) && !line.name) {
    const isFaded = !target && `${line.states}` === "transparent";
    if (content.length === 1 && first?.target && (isFaded || !line.states)) return content;
    if (isFaded && !content.length) return [];
  }

  if (namedByContent.has(role)) {
    // The name has said the text, unless the author gave another name.
    const name = plain(line.name ?? "");
    // A switch's handle does nothing that the switch does not.
    const isApart = (part: Item) => part.target && !(part.line.role === "clickable" && toggleRoles.test(role));
    const isNews = (part: Item) => isApart(part) || part.children || !name.includes(plain(wordsOf(part)));
    content = content.flatMap((part) => (!part.line.role && part.parts) || part).filter(isNews);
    if (role === "heading" && content.length === 1 && content[0]?.line.name === line.name) delete line.name;
  } else if (onlyText && fieldRoles.has(role)) {
    line.value ??= onlyText;
    content = [];
  } else if (
    onlyText &&
    !line.name &&
    (target || line.states || cellRoles.has(role) || /^(alert|status|deletion)$/.test(role))
  ) {
    line.name = onlyText;
    content = [];
  }

  if (!target && !line.name && !line.states) {
    if (quietRoles.test(role)) return join(item, content);
    if (!content.length && !cellRoles.has(role) && !line.value && role !== "progressbar") return [];
  }
  if (quietRoles.test(role) && target && !line.states && role !== "image") line.role = "clickable";
  // Without a role, the state leads the line: `scrollable`, `transparent`.
  else if (!role || role === "paragraph") line.role = line.states?.pop();
  if (!line.name && !content.length && (target || role === "iframe")) line.hint = hintOf(element);
  if (!content.length) return [item];

  if (role === "row") {
    if (content.every((cell) => !cell.children && !cell.line.skipped) && content.length <= 60) {
      return content.some((cell) => cell.parts || cell.target || cell.line.name) || target
        ? [{ ...item, parts: content }]
        : [];
    }
    // A row that holds whole blocks is only layout.
    content = content.flatMap((cell) => (cellRoles.has(cell.line.role ?? "") && !cell.target ? unwrap(cell) : cell));
    if (!target) return content;
  }
  const isSmall =
    cellRoles.has(role) || namedByContent.has(role) || (target && !controlRoles.has(role) && !line.states);
  const parts = isSmall && asParts(content, cellRoles.has(role) ? 24 : 8);
  return [parts ? { ...item, parts } : { ...item, children: content }];
}

function unwrap({ line, node, parts, children }: Item): Item[] {
  return children ?? (parts ? [{ line: {}, node, parts }] : line.name ? [{ line: { name: line.name }, node }] : []);
}

/** The content of an element that says nothing itself: on one line where it is a paragraph or a short item. */
function join(item: Item, content: Item[]): Item[] {
  const { role } = item.line;
  if (content.length < 2 || !(role === "paragraph" || role === "listitem" || isRepeat(item.node as Element)))
    return content;
  const parts = asParts(content, role === "paragraph" ? 24 : 8);
  const isShort = (items: Item[]) => items.map(wordsOf).join("").length < 200;
  // Headings are the page's structure, and a stack of joined lines is a list in itself.
  const isOneThing = role || content.every((part) => part.line.role !== "heading" && !part.parts);
  if (parts && isOneThing && (role === "paragraph" || isShort(parts))) return [{ line: {}, node: item.node, parts }];
  return role === "listitem" ? [{ ...item, children: content }] : content;
}
