/** A set that keeps none of its members alive, so that what a page has removed can be freed. */
export class IterableWeakSet<Member extends object> {
  readonly #refs = new Set<WeakRef<Member>>();
  readonly #refOf = new WeakMap<Member, WeakRef<Member>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Member>>((ref) => this.#refs.delete(ref));

  get size(): number {
    return this.#refs.size;
  }

  add(member: Member): void {
    let ref = this.#refOf.get(member);
    if (!ref) {
      ref = new WeakRef(member);
      this.#refOf.set(member, ref);
      this.#collected.register(member, ref);
    }
    this.#refs.add(ref);
  }

  delete(member: Member): void {
    this.#refs.delete(this.#refOf.get(member) as WeakRef<Member>);
  }

  clear(): void {
    this.#refs.clear();
  }

  *[Symbol.iterator](): Generator<Member> {
    for (const ref of this.#refs) {
      const member = ref.deref();
      if (member) yield member;
    }
  }
}
