/** Elements that are remembered from one step to the next, without keeping removed ones alive. */
export class WeakPath {
  #references: WeakRef<Element>[] = [];

  get elements(): (Element | undefined)[] {
    return this.#references.map((reference) => reference.deref());
  }

  set elements(path: Element[]) {
    this.#references = path.map((element) => new WeakRef(element));
  }
}
