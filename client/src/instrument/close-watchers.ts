// A CloseWatcher hears only a person's Escape, so the page's are kept here for an action's.
import { IterableWeakSet } from "../dom/iterable-weak-set";
import { type View, wrapClass } from "./wrap";

export interface Closer extends EventTarget {
  requestClose(): void;
}

const created = new IterableWeakSet<Closer>();

/** The newest first. Some have been destroyed since. */
export const closeWatchers = () => [...created].reverse();

export function instrumentCloseWatchers(view: View): void {
  wrapClass(view, "window.CloseWatcher", (original) => {
    const watcher = original() as Closer;
    created.add(watcher);
    return watcher;
  });
}
