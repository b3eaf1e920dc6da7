// Turns a trail into the lines of a change report.
import { describe, shorten } from "../outline/describe";
import { toLines } from "../outline/item";
import { squeeze } from "../outline/name";
import { controlRoles, isEditor, roleOf } from "../outline/role";
import { walk } from "../outline/walk";
import { closest, isElement, isRendered, isText, ownElements, parentOf, styleOf } from "../page/tree";
import { ChangeBudget, type Changes, type Line, type Restyle } from "../wire.gen";
import { fieldState, hidden, isSmall } from "./ledger";
import type { Trail } from "./trail";

const MAX_GONE = 5;
const MAX_RESTYLED = 3;
const MAX_MOVED = 10;
/** A row with fewer elements than this is reported whole, which says which row it is. */
const ROW_SIZE = 40;
/** The attributes that an outline line shows. */
const STATED =
  /^(aria-(checked|pressed|selected|expanded|current|invalid|required|readonly|busy|disabled|label|value(now|text)|sort)|disabled|readonly|required|open|alt|placeholder|role)$/;
const UNDRAWN = /^(head|title|script|style|link|meta|template|noscript)$/;

const boxOf = (node: Node) => (isElement(node) ? node : ((node as ShadowRoot).host ?? parentOf(node)));

/** Whether a node is in the page, and in nothing that is hidden. */
export function isOnShow(node: Node): boolean {
  const box = boxOf(node);
  return node.isConnected && !closest(box, (el) => hidden.has(el)) && !!box && isRendered(box.closest("select") ?? box);
}

function isInside(node: Node, set: Set<Node>): boolean {
  return !!closest(parentOf(node), (box) => set.has(box));
}

/** The start of the text of what is no longer drawn, and so has no innerText. */
function wordsIn(node: Node, limit = 100): string {
  if (isText(node)) return node.data.slice(0, 2 * limit);
  if (!isElement(node) || UNDRAWN.test(node.localName) || /^(textarea|select)$/.test(node.localName)) return "";
  let words = "";
  for (let child = (node.shadowRoot ?? node).firstChild; child && words.length <= limit; child = child.nextSibling) {
    if (!hidden.has(child as Element)) words = squeeze(`${words} ${wordsIn(child, limit)}`);
  }
  return (
    words || (node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? node.getAttribute("placeholder") ?? "")
  );
}

/** The node whose outline shows a change inside a line: its row, its control, or its block of text. */
function lineOf(node: Node): Node {
  let line = node;
  let isBlock = false;
  for (let box: Element | null = boxOf(node); box && isSmall(box, ROW_SIZE); box = parentOf(box)) {
    const role = roleOf(box);
    if (role === "row" || role === "listitem" || role === "heading" || box.localName === "label") return box;
    if (controlRoles.has(role) || !isBlock) line = box;
    isBlock ||= styleOf(box).display !== "inline";
  }
  // Text that lies among blocks is a line by itself.
  const holdsBlocks =
    isElement(line) && line !== node && line.querySelector("div,p,ul,table,form,h1,h2,h3,section,main");
  return closest(boxOf(node), (box) => isEditor(box) || box.localName === "select") ?? (holdsBlocks ? node : line);
}

function outline(nodes: Node[]): Line[] {
  // Sorting costs a walk over siblings for each pair; a long run was added in order anyway.
  if (nodes.length < 100) nodes.sort((a, b) => (a.compareDocumentPosition(b) & 2 ? 1 : -1));
  return toLines(
    walk(nodes, { decide: (_node, weight) => (weight > ChangeBudget ? "gap" : "visit"), listsOptions: () => false }),
  );
}

/** The text directly in a node, as it was before the action or as it is now. */
function ownTextChanged(parent: Node, trail: Trail, removedText: string): boolean {
  let addedText = "";
  for (const child of parent.childNodes) if (isText(child) && trail.added.has(child)) addedText += child.data;
  return squeeze(addedText) !== squeeze(removedText);
}

export function changesOf(trail: Trail): Changes {
  const arrived = new Set<Node>();
  const edited = new Set<Node>();
  const stated = new Set<Element>();
  const departed: Node[] = [];
  const moved: Element[] = [];
  const restyled: [Element, string, string | null][] = [];
  const replacedTexts = new Map<Node, string>();

  for (const [node, parent] of trail.removed) {
    if (isText(node))
      replacedTexts.set(parent, (replacedTexts.get(parent) ?? "") + (trail.oldTexts.get(node) ?? node.data));
    else if (!isElement(node) || ownElements.has(node)) continue;
    else if (node.isConnected) moved.push(node);
    else if (trail.flips.get(node) === false || (!hidden.has(node) && !trail.flips.get(node))) {
      if (boxOf(parent)?.closest("select")) edited.add(parent);
      else if (!parent.isConnected || isOnShow(parent)) departed.push(node);
    }
  }
  for (const node of trail.added) {
    const parent = node.parentNode;
    if (isElement(node)) (node.closest("select") === node || !node.closest("select") ? arrived : edited).add(node);
    else if (parent) replacedTexts.set(parent, replacedTexts.get(parent) ?? "");
  }
  const wasWords = new Map<Node, string>();
  for (const [parent, before] of replacedTexts) {
    if (!ownTextChanged(parent, trail, before)) continue;
    const texts = [...parent.childNodes].filter(
      (child) => trail.added.has(child) && isText(child) && /\S/.test(child.data),
    );
    for (const text of texts)
      (/\S/.test(before) || wordsIn(parent) !== squeeze(wordsIn(text)) ? edited : arrived).add(text);
    if (!texts.length && isOnShow(parent)) wasWords.set(parent, before);
  }
  for (const [node, before] of trail.oldTexts) {
    if (!isText(node) || squeeze(before) === squeeze(node.data) || trail.added.has(node)) continue;
    if (/\S/.test(node.data)) edited.add(node);
    else if (isOnShow(node)) wasWords.set(node, before);
  }
  for (const [element, shown] of trail.flips) {
    if (shown) arrived.add(element);
    else if (element.isConnected) departed.push(element);
  }
  for (const [field, before] of trail.oldFields) if (fieldState(field) !== before) stated.add(field);
  for (const [element, old] of trail.oldAttributes) {
    for (const [name, before] of old) {
      if ((element.getAttribute(name) ?? "-") === (before ?? "-") || trail.flips.has(element)) continue;
      if (STATED.test(name) || (name === "value" && element.matches("progress,meter"))) {
        stated.add(name === "open" ? (element.querySelector(":scope>summary") ?? element) : element);
      } else if (!/^(value|checked|tabindex)$/.test(name) && (before || element.getAttribute(name))) {
        restyled.push([element, name, before]);
      }
    }
  }

  // What is new within a line, such as a badge in a row, changes that line.
  const isNew = (node: Node) => arrived.has(node) || isInside(node, arrived);
  const added: Node[] = [];
  const lines = new Set<Node>();
  for (const node of arrived) {
    if (isInside(node, arrived) || !isOnShow(node)) continue;
    const line = lineOf(node);
    if (line === node || isNew(line) || !line.isConnected) added.push(node);
    else if (isText(node) && wordsIn(line) === squeeze(wordsIn(node))) added.push(line);
    else lines.add(line);
  }
  const alone: Element[] = [];
  for (const node of edited) if (!isNew(node) && isOnShow(node)) lines.add(lineOf(node));
  for (const element of stated) {
    const label =
      (element as HTMLInputElement).checked !== undefined &&
      !isOnShow(element) &&
      (element as HTMLInputElement).labels?.[0];
    if (isNew(element) || !isOnShow(label || element)) continue;
    const line = lineOf(label || element);
    if (line !== element && isElement(line) && /^(row|listitem)$/.test(roleOf(line))) lines.add(line);
    else if (!lines.has(element)) alone.push(element);
  }

  const changes: Changes = {
    added: outline(added.filter((node) => !isInside(node, lines))),
    changed: [
      ...outline([...lines].filter((line) => !isInside(line, lines))),
      ...alone.slice(0, ChangeBudget / 40).map(describe),
      ...(alone.length > ChangeBudget / 40 ? [{ skipped: alone.length - ChangeBudget / 40 }] : []),
    ],
    moved: moved
      .filter((element) => isOnShow(element) && !isNew(element))
      .slice(0, MAX_MOVED)
      .map((element) => ({
        ...describe(element),
        within: shorten(wordsIn(element.previousElementSibling ?? document), 40),
      })),
  };
  return {
    ...changes,
    ...goneOf(departed, [...wasWords.values()], added),
    ...restylesOf(restyled.filter(([el]) => !isNew(el) && isOnShow(el))),
  };
}

/** What went away, but for what was only drawn anew. */
function goneOf(departed: Node[], texts: string[], added: Node[]): Changes {
  const outermost = new Set(departed);
  const redrawn = new Map<string, number>();
  for (const words of added.slice(0, 1000).map((node) => wordsIn(node)))
    redrawn.set(words, (redrawn.get(words) ?? 0) + 1);
  const gone: string[] = [];
  let moreGone = 0;
  for (const item of [...departed.filter((node) => !isInside(node, outermost)), ...texts]) {
    const words = typeof item === "string" ? squeeze(item) : wordsIn(item);
    const again = redrawn.get(words);
    if (again) redrawn.set(words, again - 1);
    else if (words && gone.length < MAX_GONE) gone.push(shorten(words, 80));
    else if (words || (typeof item !== "string" && !UNDRAWN.test((item as Element).localName))) moreGone++;
  }
  return { gone, moreGone };
}

function restylesOf(all: [Element, string, string | null][]): Changes {
  const restyled = all.slice(0, MAX_RESTYLED).map(([element, attribute, before]): Restyle => {
    const classes = attribute === "class" && { before: before ?? "", after: element.getAttribute("class") ?? "" };
    const line = isSmall(element, ROW_SIZE) ? describe(element) : { role: element.localName };
    return { element: line, attribute, ...classes };
  });
  return { restyled, moreRestyled: all.length - restyled.length };
}
