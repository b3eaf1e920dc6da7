// The net effect of an action's mutations: what was there before, against what is there now.

import { now } from "../dom/builtins";
import { HOVER_MARK } from "../dom/hover-mark";
import { closest, isElement, isText, ownElements } from "../dom/tree";
import { followLoad } from "../instrument/hooks";
import { notePasswordShown } from "../journal/passwords";
import { boxOf } from "./nodes";
import type { Listener } from "./visibility-index";

export class Trail implements Listener {
  /** Nodes that were not in the page before, whether or not they still are. */
  readonly added = new Set<Node>();
  /** Nodes that were, with the parents that they were taken from. One that is connected again has moved. */
  readonly removed = new Map<Node, Node>();
  readonly oldTexts = new Map<Node, string>();
  readonly oldAttributes = new Map<Element, Map<string, string | null>>();
  readonly oldFields = new Map<Element, string>();
  /** Elements that are now shown, or now hidden, and were not. */
  readonly flips = new Map<Element, boolean>();
  /** What has appeared or been reworded since this was last emptied. */
  readonly fresh = new Set<Node>();

  mutatedAt = 0;

  mutated(records: MutationRecord[]): void {
    this.mutatedAt = now();
    for (const record of records) {
      const { type, target, addedNodes, removedNodes, attributeName, oldValue } = record;
      if (ownElements.has(target) || attributeName === HOVER_MARK) continue;
      notePasswordShown(record);
      if (attributeName) {
        const old = this.oldAttributes.get(target as Element) ?? new Map();
        if (!old.has(attributeName)) this.oldAttributes.set(target as Element, old.set(attributeName, oldValue));
        if (/^(src|href)$/.test(attributeName) && (target as Element).getAttribute(attributeName) !== oldValue)
          followLoad(target as Element);
      } else if (type === "characterData") {
        if (!this.oldTexts.has(target)) this.oldTexts.set(target, oldValue ?? "");
        this.fresh.add(target);
      }
      for (const node of removedNodes) {
        if (this.added.has(node) || this.removed.has(node)) continue;
        // What is taken out of something new, as a portal's content is, is new itself.
        if (this.#isNew(target)) this.added.add(node);
        else this.removed.set(node, target);
      }
      for (const node of addedNodes) {
        if (this.removed.has(node) || ownElements.has(node) || !(isElement(node) || isText(node))) continue;
        this.added.add(node);
        this.fresh.add(node);
        if (isElement(node)) followLoad(node);
      }
    }
  }

  #isNew(node: Node): boolean {
    const nearest = closest(boxOf(node), (box) => this.added.has(box) || this.removed.has(box));
    return !!nearest && this.added.has(nearest);
  }

  /** A count that moves on whenever content comes, goes or is reworded. */
  get contentChanges(): number {
    return this.added.size + this.removed.size + this.oldTexts.size + this.flips.size;
  }

  flipped(element: Element, shown: boolean): void {
    // What came with this action and is hidden again was never there to go away.
    if (this.flips.get(element) === !shown || (!shown && this.#isNew(element))) this.flips.delete(element);
    else this.flips.set(element, shown);
    if (shown) this.fresh.add(element);
  }

  fieldChanged(field: Element, before: string): void {
    if (!this.oldFields.has(field)) this.oldFields.set(field, before);
  }
}
