// The net effect of an action's mutations: what was there before, against what is there now.
import { HOVER_MARK } from "../input/hover";
import { isElement, isText, ownElements } from "../page/tree";
import { followLoad } from "./hooks";
import type { Listener } from "./ledger";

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

  mutated(records: MutationRecord[]): void {
    for (const { type, target, addedNodes, removedNodes, attributeName, oldValue } of records) {
      if (ownElements.has(target) || attributeName === HOVER_MARK) continue;
      if (attributeName) {
        const old = this.oldAttributes.get(target as Element) ?? new Map();
        if (!old.has(attributeName)) this.oldAttributes.set(target as Element, old.set(attributeName, oldValue));
      } else if (type === "characterData") {
        if (!this.oldTexts.has(target)) this.oldTexts.set(target, oldValue ?? "");
        this.fresh.add(target);
      }
      for (const node of removedNodes) {
        if (!this.added.has(node) && !this.removed.has(node)) this.removed.set(node, target);
      }
      for (const node of addedNodes) {
        if (this.removed.has(node) || ownElements.has(node) || !(isElement(node) || isText(node))) continue;
        this.added.add(node);
        this.fresh.add(node);
        if (isElement(node)) followLoad(node);
      }
    }
  }

  isBlank(): boolean {
    return !(this.added.size + this.removed.size + this.oldTexts.size + this.oldAttributes.size);
  }

  flipped(element: Element, shown: boolean): void {
    if (this.flips.get(element) === !shown) this.flips.delete(element);
    else this.flips.set(element, shown);
    if (shown) this.fresh.add(element);
  }

  fieldChanged(field: Element, before: string): void {
    if (!this.oldFields.has(field)) this.oldFields.set(field, before);
  }
}
