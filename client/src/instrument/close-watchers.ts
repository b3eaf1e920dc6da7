// A CloseWatcher hears only a person's Escape, so the page's are kept here for an action's.
import { type View, wrapClass } from "./unregistered";

export interface Closer extends EventTarget {
  requestClose(): void;
}

const MAX_KEPT = 50;

/** The newest first. Some have been destroyed since. */
export const closers: Closer[] = [];

export function captureClosers(view: View): void {
  if (!("CloseWatcher" in view)) return;
  wrapClass(view, "CloseWatcher" as "EventTarget", (original) => {
    const made = original() as Closer;
    closers.unshift(made);
    closers.splice(MAX_KEPT);
    return made;
  });
}
