// Sorts a trail's mutations by what a person would see of them.

import { closest, isElement, isTag, isText, ownElements, styleOf } from "../dom/tree";
import { collapseSpaces } from "../outline/name";
import type { Trail } from "./mutation-log";
import { boxOf, isAmong, isOnShow, wordsIn } from "./nodes";
import { fieldState, hidden } from "./visibility-index";

/** The attributes that an outline line shows. */
const STATED =
  /^(aria-(checked|pressed|selected|expanded|current|invalid|required|readonly|busy|disabled|label|value(now|text)|sort)|disabled|readonly|required|alt|placeholder|role)$/;
/** Classes and attributes that only follow the pointer or the focus. */
const FOLLOWS_INPUT = /focus|hover/i;

export interface Departure {
  node: Node;
  /** The parent that it had. */
  from: Node;
  /** Given for text, which may have been overwritten. */
  words?: string;
}

export interface Effects {
  arrived: Set<Node>;
  /** Reworded, or with other options. */
  edited: Set<Node>;
  /** With another value or state. */
  stated: Set<Element>;
  departed: Departure[];
  moved: Element[];
  restyled: { element: Element; attribute: string; before: string }[];
}

export function effectsOf(trail: Trail): Effects {
  const effects: Effects = {
    arrived: new Set(),
    edited: new Set(),
    stated: new Set(),
    departed: [],
    moved: [],
    restyled: [],
  };
  for (const sort of [
    removedElements,
    addedElements,
    replacedTexts,
    rewrittenTexts,
    flips,
    fields,
    attributes,
    reindexed,
  ]) {
    sort(trail, effects);
  }
  return effects;
}

/** Whether a node was on show before the action, as far as its own hiding and its ancestors' tell. */
function wasOnShow(node: Node, trail: Trail): boolean {
  return !closest(boxOf(node), (box) => trail.flips.get(box) ?? hidden.has(box));
}

function removedElements(trail: Trail, { arrived, edited, departed, moved }: Effects): void {
  for (const [node, from] of trail.removed) {
    if (!isElement(node) || ownElements.has(node)) continue;
    const wasShown = !(trail.flips.get(node) ?? hidden.has(node)) && wasOnShow(from, trail);
    if (boxOf(from)?.closest("select")) edited.add(from);
    else if (!isOnShow(node)) wasShown && departed.push({ node, from });
    else if (wasShown) moved.push(node);
    else arrived.add(node);
  }
}

function addedElements(trail: Trail, { arrived, edited }: Effects): void {
  for (const node of trail.added) {
    if (isElement(node)) (node.parentElement?.closest("select") ? edited : arrived).add(node);
  }
}

/** Text nodes that were swapped for others. The same words in new nodes are no change. */
function replacedTexts(trail: Trail, { arrived, edited, departed }: Effects): void {
  const taken = new Map<Node, { node: Node; words: string }>();
  const comers = new Set<Node>();
  for (const [node, from] of trail.removed) {
    if (!isText(node)) continue;
    taken.set(from, { node, words: (taken.get(from)?.words ?? "") + (trail.oldTexts.get(node) ?? node.data) });
  }
  for (const node of [...trail.added, ...trail.removed.keys()]) if (isText(node) && node.parentNode) comers.add(node);
  for (const parent of new Set([...taken.keys(), ...[...comers].map((node) => node.parentNode as Node)])) {
    const old = taken.get(parent);
    const before = collapseSpaces(old?.words ?? "");
    const texts = [...parent.childNodes].filter((child) => comers.has(child)) as Text[];
    const after = collapseSpaces(texts.map((text) => text.data).join(""));
    if (after === before) continue;
    const isFirstText = !before && wordsIn(parent) === wordsIn(texts[0] as Text);
    for (const text of texts) if (/\S/.test(text.data)) (isFirstText ? arrived : edited).add(text);
    if (old && !after && wasOnShow(parent, trail)) departed.push({ node: old.node, from: parent, words: before });
  }
}

function rewrittenTexts(trail: Trail, { arrived, edited, departed }: Effects): void {
  for (const [node, before] of trail.oldTexts) {
    if (!isText(node) || collapseSpaces(before) === collapseSpaces(node.data) || trail.added.has(node)) continue;
    if (/\S/.test(node.data)) edited.add(node);
    else if (isOnShow(node) && wasOnShow(node, trail) && !isAmong(node, arrived))
      departed.push({ node, from: node.parentNode as Node, words: collapseSpaces(before) });
  }
}

function flips(trail: Trail, { arrived, departed }: Effects): void {
  for (const [node, shown] of trail.flips) {
    if (shown) arrived.add(node);
    else if (node.isConnected && !trail.removed.has(node)) departed.push({ node, from: node.parentNode as Node });
  }
}

function fields(trail: Trail, { stated }: Effects): void {
  for (const [field, before] of trail.oldFields) if (fieldState(field) !== before) stated.add(field);
}

function attributes(trail: Trail, { arrived, departed, stated, restyled }: Effects): void {
  for (const [element, old] of trail.oldAttributes) {
    for (const [attribute, before] of trail.flips.has(element) ? [] : old) {
      const after = element.getAttribute(attribute);
      if (after === before) continue;
      if (attribute === "open" && isTag(element, "details")) {
        stated.add(element.querySelector(":scope>summary") ?? element);
        // The ledger knows only of elements.
        for (const node of [...element.childNodes].filter((child) => isText(child) && wordsIn(child))) {
          if (element.open) arrived.add(node);
          else departed.push({ node, from: element });
        }
      } else if (attribute === "disabled" && isTag(element, "fieldset"))
        for (const field of element.elements) stated.add(field);
      else if (STATED.test(attribute) || (attribute === "value" && element.matches("progress,meter"))) {
        stated.add(element);
      } else if (isRestyle(attribute, before ?? "", after ?? "")) {
        restyled.push({ element, attribute, before: before ?? "" });
      }
    }
  }
}

/** A grid that places its rows and cells by style sorts them without moving any in the document. */
function reindexed(trail: Trail, { edited }: Effects): void {
  for (const index of ["aria-rowindex", "aria-colindex"]) {
    const parents = new Set<Element | null>();
    for (const [element, old] of trail.oldAttributes) {
      if (old.has(index) && styleOf(element).position === "absolute") parents.add(element.parentElement);
    }
    const now = (child: Element) => Number(child.getAttribute(index));
    const before = (child: Element) => Number(trail.oldAttributes.get(child)?.get(index) ?? now(child));
    for (const parent of parents) {
      const kept = [...(parent?.children ?? [])].filter((child) => !trail.added.has(child));
      const order = kept.sort((a, b) => before(a) - before(b)).map(now);
      if (parent && order.some((place, at) => place < (order[at - 1] ?? 0))) edited.add(parent);
    }
  }
}

export const tellingClasses = (classes: string) =>
  classes
    .split(/\s+/)
    .filter((name) => name && !FOLLOWS_INPUT.test(name))
    .sort()
    .join(" ");

function isRestyle(attribute: string, before: string, after: string): boolean {
  if (attribute === "class") return tellingClasses(before) !== tellingClasses(after);
  if (attribute === "style") return before !== after;
  return !/^(value|checked|tabindex)$/.test(attribute) && !FOLLOWS_INPUT.test(attribute);
}
