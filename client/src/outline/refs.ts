import { Failure } from "../dom/failure";
import { keep, recall } from "../dom/tab-storage";
import { isInPage } from "../dom/tree";

const refs = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
const collected = new FinalizationRegistry<number>((ref) => elements.delete(ref));
let lastRef = 0;
let isSaving = false;

/** What the person last pointed at: the selector `@picked`. */
export const picked: { element?: WeakRef<Element> } = {};

/** Another load may have given out more refs while this one was in the back/forward cache. */
const lastRefInTab = () => Math.max(lastRef, recall<number>("refs") ?? 0);

function save(): void {
  isSaving = false;
  keep("refs", lastRefInTab());
}

/** The number in an element's `@e12`. No other element in this tab ever has it. */
export function refOf(element: Element): number {
  const known = refs.get(element);
  if (known) return known;
  if (!isSaving) {
    isSaving = true;
    lastRef = lastRefInTab();
    // Saved before a reply can carry the ref, and again on leaving in case the page has cleared its storage.
    Promise.resolve().then(save);
    addEventListener("pagehide", save);
  }
  bind(++lastRef, element);
  return lastRef;
}

function bind(ref: number, element: Element): void {
  refs.set(element, ref);
  elements.set(ref, new WeakRef(element));
  collected.register(element, ref, element);
}

/** The app has redrawn an element unchanged, so its ref, if it has one, now means the twin. */
export function moveRef(from: Element, to: Element): void {
  const ref = refs.get(from);
  if (!ref) return;
  refs.delete(from);
  collected.unregister(from);
  bind(ref, to);
}

/** The element behind `@e12` or `@picked`. */
export function resolveRef(selector: string): Element {
  const ref = Number(selector.slice("@e".length));
  const isPicked = selector === "@picked";
  const element = (isPicked ? picked.element : elements.get(ref))?.deref();
  if (isInPage(element)) return element;
  const existed = isPicked ? picked.element : ref > 0 && ref <= lastRefInTab();
  const unknown = isPicked ? "not-picked" : "unknown-ref";
  throw new Failure({ kind: existed ? "stale-ref" : unknown, detail: selector });
}
