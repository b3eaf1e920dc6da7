// Intersection and resize observers report as a frame is drawn, so a hidden tab's never do, and its lazy content and
// virtual lists stay empty. What they observe is kept here, so that an action can report in the browser's place.
import { finish, type Started } from "./cause";
import { type View, wrap, wrapClass } from "./unregistered";

export type Observer = IntersectionObserver | ResizeObserver;
export type Entry = Partial<IntersectionObserverEntry & ResizeObserverEntry> & { target: Element };

export interface Observation {
  /** The gist of the last entry, the browser's or ours. */
  gist?: string;
  /** Set while the page has heard it from us, and must not hear it again from the browser. */
  isEarly?: boolean;
}

export interface Observing {
  observer: Observer;
  callback: (entries: Entry[], observer: Observer) => void;
  targets: WeakMap<Element, Observation>;
  /** An action's wait for the browser's next report. */
  work?: Started;
}

export const observedElements = new Set<WeakRef<Element>>();
export const observersOf = new WeakMap<Element, Set<Observing>>();
const records = new WeakMap<object, Observing>();
const collected = new FinalizationRegistry<WeakRef<Element>>((ref) => observedElements.delete(ref));

/** What must differ between two entries for the second to be news. */
export function gistOf({ contentRect, isIntersecting, intersectionRatio = 0 }: Entry, observer: Observer): string {
  if (contentRect) return `${[contentRect.width, contentRect.height].map(Math.round)}`;
  return `${isIntersecting && (observer as IntersectionObserver).thresholds.filter((at) => at <= intersectionRatio)}`;
}

function hear(record: Observing, entries: Entry[]): void {
  const { observer, callback, targets, work } = record;
  const news = entries.filter((entry) => {
    const last = targets.get(entry.target);
    const gist = gistOf(entry, observer);
    if (last) targets.set(entry.target, { gist });
    return !(last?.isEarly && last.gist === gist);
  });
  finish(work);
  if (news.length) callback.call(observer, news, observer);
}

function remember(record: Observing, target: Element): void {
  if (!record.targets.has(target)) record.targets.set(target, {});
  if (!observersOf.has(target)) {
    const ref = new WeakRef(target);
    observedElements.add(ref);
    collected.register(target, ref);
  }
  observersOf.set(target, (observersOf.get(target) ?? new Set<Observing>()).add(record));
}

export function captureObservers(view: View): void {
  for (const name of ["IntersectionObserver", "ResizeObserver"] as "ResizeObserver"[]) {
    const { prototype } = view[name];
    wrapClass(view, name, (original, args) => {
      const callback = args[0] as Observing["callback"];
      if (typeof callback === "function") args[0] = (entries: Entry[]) => hear(record, entries);
      const record: Observing = { observer: original(), callback, targets: new WeakMap() };
      records.set(record.observer, record);
      return record.observer;
    });
    for (const method of ["observe", "unobserve", "disconnect"] as const) {
      wrap(prototype, method, (original, [target], observer) => {
        original();
        const record = records.get(observer);
        if (!record) return;
        if (method === "observe") remember(record, target as Element);
        else if (method === "unobserve") record.targets.delete(target as Element);
        else record.targets = new WeakMap();
      });
    }
  }
}
