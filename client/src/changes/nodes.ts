// What a change report asks about a node, which may no longer be drawn or in the page.

import { childrenOf, closest, isElement, isRendered, isText, parentOf } from "../dom/tree";
import { collapseSpaces } from "../outline/name";
import { hidden } from "./visibility-index";

export const UNDRAWN = /^(head|title|script|style|link|meta|template|noscript)$/;

export const boxOf = (node: Node): Element | null =>
  isElement(node) ? node : ((node as ShadowRoot).host ?? parentOf(node));

/** Whether a node is in the page, and in nothing that is hidden. */
export function isOnShow(node: Node): boolean {
  const box = boxOf(node);
  return node.isConnected && !closest(box, (el) => hidden.has(el)) && !!box && isRendered(box.closest("select") ?? box);
}

export const isInside = (node: Node, set: Set<Node>): boolean => !!closest(parentOf(node), (box) => set.has(box));
export const isAmong = (node: Node, set: Set<Node>): boolean => set.has(node) || isInside(node, set);

/** The start of the text of what is no longer drawn, and so has no innerText. */
export function wordsIn(node: Node, limit = 100): string {
  if (isText(node)) return collapseSpaces(node.data.slice(0, 2 * limit));
  if (!isElement(node) || UNDRAWN.test(node.localName) || /^(textarea|select)$/.test(node.localName)) return "";
  let words = "";
  for (const child of childrenOf(node)) {
    if (words.length > limit) break;
    if (!hidden.has(child as Element)) words = collapseSpaces(`${words} ${wordsIn(child, limit)}`);
  }
  if (words || node.ariaHidden === "true") return words;
  return node.getAttribute("aria-label") ?? node.getAttribute("alt") ?? node.getAttribute("placeholder") ?? "";
}
