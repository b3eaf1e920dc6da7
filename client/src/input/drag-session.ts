// https://html.spec.whatwg.org/#drag-and-drop-processing-model

import { elementAt, type Point } from "../dom/geometry";
import { viewOf } from "../dom/tree";
import type { EventOptions } from "./events";
import type { Pointer } from "./pointer";

/** An HTML drag and drop: its data, and the element that it is over. */
export class DragSession {
  readonly dataTransfer: DataTransfer;
  #over?: Element;
  #isAccepted = false;

  constructor(
    private readonly pointer: Pointer,
    readonly source: Element,
    effectAllowed: string,
  ) {
    // On a DataTransfer that a script made, these two ignore what the page assigns.
    this.dataTransfer = Object.defineProperties(new (viewOf(source).DataTransfer)(), {
      effectAllowed: { value: effectAllowed, writable: true },
      dropEffect: { value: "none", writable: true },
    });
  }

  send(target: Element, type: string, options?: EventOptions): Promise<boolean> {
    return this.pointer.send(target, type, { shown: { dataTransfer: this.dataTransfer }, ...options });
  }

  async moveTo(point: Point): Promise<void> {
    this.pointer.place(point);
    const from = this.#over;
    const to = elementAt(point);
    this.#over = to;
    this.dataTransfer.dropEffect = defaultDropEffect(this.dataTransfer);
    if (to && to !== from) await this.send(to, "dragenter", { relatedTarget: from });
    if (from && to !== from) await this.send(from, "dragleave", { relatedTarget: to, cancelable: false });
    const isCancelled = !!to && !(await this.send(to, "dragover"));
    this.#isAccepted = isCancelled && this.dataTransfer.dropEffect !== "none";
  }

  /** Lets go, and says whether the element under the pointer took the drop. */
  async drop(): Promise<boolean> {
    const isAccepted = this.#isAccepted;
    this.pointer.endPress();
    if (!isAccepted) this.dataTransfer.dropEffect = "none";
    if (this.#over) await this.send(this.#over, isAccepted ? "drop" : "dragleave", { cancelable: isAccepted });
    return isAccepted;
  }
}

/** With no key held, Chromium moves what may be either moved or copied. */
function defaultDropEffect({ effectAllowed, files }: DataTransfer): DataTransfer["dropEffect"] {
  if (files.length) return "copy";
  if (/move/i.test(effectAllowed)) return "move";
  return effectAllowed === "link" ? "link" : "copy";
}
