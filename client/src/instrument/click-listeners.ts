import { listenFirstForUnload } from "./navigation";
import { type View, wrap } from "./wrap";

/** What the page has given a click listener, which no API tells afterwards. */
export const clickTargets = new WeakSet<object>();

/** Told when the document itself gets a click listener. */
export const documentListener: { added?: () => void } = {};

export function instrumentClickListeners(view: View): void {
  let isListeningFirst = false;
  wrap(view.EventTarget.prototype, "EventTarget.addEventListener", (original, [type], target) => {
    if (type === "beforeunload" && (target ?? view) === view && !isListeningFirst) {
      isListeningFirst = true;
      listenFirstForUnload(view);
    }
    const result = original();
    if (target && type === "click") clickTargets.add(target);
    if (target === document && type === "click") documentListener.added?.();
    return result;
  });
}
