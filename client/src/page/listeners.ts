import { type View, wrap } from "./wrap";

/** What the page has given a click listener, which no API tells afterwards. */
export const clickTargets = new WeakSet<object>();

export function captureListeners(view: View): void {
  wrap(view.EventTarget.prototype, "addEventListener", (original, [type], target) => {
    const result = original();
    if (target && type === "click") clickTargets.add(target);
    return result;
  });
}
