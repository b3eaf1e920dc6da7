import { type View, wrap } from "./wrap";

/** What the page has given a click listener, which no API tells afterwards. */
export const clickTargets = new WeakSet<object>();

/** Told when the document itself gets a click listener. */
export const documentListener: { added?: () => void } = {};

export function instrumentClickListeners(view: View): void {
  wrap(view.EventTarget.prototype, "EventTarget.addEventListener", (original, [type], target) => {
    const result = original();
    if (target && type === "click") clickTargets.add(target);
    if (target === document && type === "click") documentListener.added?.();
    return result;
  });
}
