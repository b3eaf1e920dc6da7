import { drawnChildrenOf, isElement, isRendered, isTag, isText, ownElements, parentOf, styleOf } from "../dom/tree";
import type { Line } from "../wire.gen";
import { MaxLineText } from "../wire.gen";
import { boxOf, escapeesOf } from "./box";
import { isClickable } from "./clickable";
import { aligner } from "./columns";
import { factsOf } from "./describe";
import { type Item, toLines } from "./item";
import { squeeze, withLabelIndex } from "./name";
import { inDrawnOrder } from "./order";
import { cellRoles, controlRoles, isEditor, roleOf } from "./role";
import { shape } from "./shape";
import { isVirtualized } from "./virtual";

export const MAX_OPTIONS = 12;

/** Lets a snapshot leave parts of a large page unvisited. */
export interface Guide {
  /** Whether to visit a node, given about how many characters the lines so far will take. A gap is reported. */
  decide(node: Node, weight: number): "visit" | "pass" | "gap";
  /** Lists every option of a select on its own line. */
  listsOptions(select: HTMLSelectElement): boolean;
}

/** What an element hands down to its children. */
interface Inherited {
  isVisible: boolean;
  cursor: string;
  keepsLines: boolean;
}

/** The outline of any subtree, as it is drawn now. */
export function outlineOf(node: Node): Line[] {
  const box = isElement(node) ? node : parentOf(node);
  return box && isRendered(box) && !ownElements.has(node) ? toLines(walk([node])) : [];
}

/** Outlines nodes that are known to be rendered. */
export function walk(roots: Node[], guide?: Guide): Item[] {
  let items: Item[] = [];
  let weight = 0;
  /** The weight when the present row began. A row is judged as a whole, unless it is really a block of layout. */
  let rowStart = -Infinity;
  const aligned = aligner();
  let text = "";
  let textStart: Node | undefined;
  /** The inline element with which the text so far ends. */
  let lastInline: Element | undefined;

  function endText(): void {
    if (textStart) {
      const name = text.includes("\0") ? text.replace(/\0/g, "\n").trim() : squeeze(text);
      items.push({ line: { name }, node: textStart });
      weight += Math.min(name.length, MaxLineText) + 2;
    }
    text = "";
    textStart = lastInline = undefined;
  }

  function partTexts(inline: Element, side: "Left" | "Right"): void {
    if (!textStart || /\s/.test(text.slice(-1))) return;
    const style = styleOf(inline);
    if (isTag(inline, "sup") || parseFloat(style[`margin${side}`]) + parseFloat(style[`padding${side}`]) > 2)
      text += " ";
  }

  function leaveGap(node: Node): void {
    endText();
    const role = isElement(node) ? roleOf(node) : "";
    const gap = items.at(-1)?.line;
    if (!gap?.skipped) items.push({ line: { role, skipped: 1 }, node });
    else Object.assign(gap, { role: gap.role === role ? role : "", skipped: gap.skipped + 1 });
  }

  function visit(node: Node, inherited: Inherited): void {
    const decision = guide?.decide(node, weight - rowStart < 3 * MaxLineText ? rowStart : weight) ?? "visit";
    if (decision === "gap") leaveGap(node);
    if (decision !== "visit") return;
    if (isElement(node)) visitElement(node, inherited);
    else if (isText(node) && inherited.isVisible) {
      const { data } = node;
      if (lastInline && /^[\p{L}\p{N}]/u.test(data)) partTexts(lastInline, "Right");
      lastInline = undefined;
      text += inherited.keepsLines ? data.replace(/\n/g, "\0") : data;
      if (!textStart && /[^\s\u200b]/.test(data)) textStart = node;
    }
  }

  function visitElement(element: Element, inherited: Inherited): void {
    const style = styleOf(element);
    const { display } = style;
    if (display === "none") return;
    const box = boxOf(element, style, display);
    if (box.isLeftOut) {
      if (box.isShut) for (const escapee of escapeesOf(element)) visit(escapee, inherited);
      else keepColumn(element);
      return;
    }
    const own = inheritedFrom(element, style, inherited);
    const role = own.isVisible ? roleOf(element) || (isTitledIcon(element) ? "image" : "") : "";
    const isInline = display === "inline" || display === "contents";
    const isActive =
      own.isVisible && (controlRoles.has(role) || isClickable(element, role, own.cursor, inherited.cursor));
    const isVirtual = !isInline && isVirtualized(element, box.overflow);
    // A control is often transparent over its picture, or until the pointer is near.
    const extra =
      own.isVisible && (box.isFaded && !isActive ? "transparent" : (box.scrolls || isVirtual) && "scrollable");

    if (isInline && !role && !isActive && !extra && !/^(label|br|text)$/.test(element.localName)) {
      // Only where two texts would run together are the styles read that may part them: "3" beside "5" is not "35".
      if (lastInline) partTexts(lastInline, "Right");
      partTexts(element, "Left");
      for (const child of contentOf(element)) visit(child, own);
      lastInline = element;
      return;
    }
    endText();
    const line: Line = role || isActive ? factsOf(element, role) : {};
    if (extra === "scrollable" && isVirtual) line.states = [...(line.states ?? []), "virtualized"];
    if (extra) line.states = [...(line.states ?? []), extra];
    const item: Item = { line, node: element, target: isActive || extra === "scrollable" ? element : undefined };
    if (item.target) weight += role.length + 6;

    const outer = items;
    const outerRowStart = rowStart;
    items = [];
    if (role === "row" || role === "listitem") rowStart = weight;
    if (isTag(element, "select")) addOptions(element, line);
    else for (const child of contentOf(element)) visit(child, own);
    endText();
    if (isTag(element, "label") && own.isVisible) addHiddenControl(element);
    const content = items;
    items = outer;
    rowStart = outerRowStart;
    if (!own.isVisible && inherited.isVisible && !content.length) keepColumn(element);
    for (const shaped of shape(item, role === "row" ? aligned(element, content) : content)) items.push(shaped);
  }

  /** A cell that is hidden but keeps its room, as a calendar's before the 1st, keeps the others under their headers. */
  function keepColumn(element: Element): void {
    const isInRow = rowStart >= 0;
    if (isInRow && cellRoles.has(roleOf(element)) && element.clientWidth)
      items.push({ line: { role: "cell" }, node: element });
  }

  function addOptions(select: HTMLSelectElement, line: Line): void {
    const options = [...select.options].filter((option) => !option.hidden);
    if (guide?.listsOptions(select)) {
      for (const option of options) {
        const decision = guide.decide(option, weight);
        if (decision === "gap") leaveGap(option);
        if (decision !== "visit") continue;
        items.push({ line: factsOf(option, "option"), node: option });
        weight += option.label.length + 9;
      }
    } else if (line.role) {
      line.options = options.slice(0, MAX_OPTIONS).map((option) => option.label);
      line.optionCount = options.length;
    }
  }

  /** A styled checkbox or file button hides its input, and a person uses the label. */
  function addHiddenControl({ control }: HTMLLabelElement): void {
    if (!control?.matches("[type=checkbox],[type=radio],[type=file]")) return;
    if (control.checkVisibility({ visibilityProperty: true }) && !boxOf(control, styleOf(control)).isLeftOut) return;
    items.unshift({ line: factsOf(control, roleOf(control)), node: items[0]?.node ?? control, target: control });
  }

  withLabelIndex(() => {
    for (const root of roots) {
      const parent = parentOf(root);
      const top = { isVisible: true, cursor: "", keepsLines: false };
      visit(root, parent ? inheritedFrom(parent, styleOf(parent), top) : top);
      endText();
    }
  });
  return items;
}

function inheritedFrom(element: Element, style: CSSStyleDeclaration, outer: Inherited): Inherited {
  return {
    isVisible: style.visibility === "visible",
    cursor: style.cursor,
    keepsLines: outer.keepsLines || isTag(element, "pre"),
  };
}

/** Elements whose children are a value, a fallback or a definition, and are not drawn as they stand. */
const opaqueTags =
  /^(textarea|canvas|video|audio|progress|meter|object|noscript|title|desc|defs|symbol|metadata|style|script)$/;

function contentOf(element: Element): Node[] {
  return opaqueTags.test(element.localName) || isEditor(element) ? [] : inDrawnOrder(drawnChildrenOf(element));
}

/** An icon font's glyph has no text, and often no name but its title. */
const isTitledIcon = (element: Element) => !element.firstChild && element.hasAttribute("title");
