// Events that the browser sends with a frame, and so in a hidden tab only once it is shown.
import { nextTask } from "../dom/builtins";
import { finishOnEvent, isPending, startWork } from "./cause";

/** Sends the event now, and holds back the browser's own. */
export function sendEarly<Kind extends Event>(target: Element, event: Kind, isSame = (_late: Kind) => true): void {
  const root = target.getRootNode();
  // The listener may wait for as long as the tab is hidden.
  const weakTarget = new WeakRef(target);
  const { type } = event;
  const holdBack = (late: Event) => {
    if (!late.isTrusted || late.target !== weakTarget.deref() || !isSame(late as Kind)) return;
    root.removeEventListener(type, holdBack, true);
    late.stopImmediatePropagation();
  };
  root.addEventListener(type, holdBack, true);
  target.dispatchEvent(event);
}

/** A page often acts on a dialog's answer in its close event. */
export async function trackDialogClose(dialog: HTMLDialogElement): Promise<void> {
  const work = startWork("callback");
  finishOnEvent(work, dialog, "close");
  if (!document.hidden) return;
  await nextTask();
  if (isPending(work)) sendEarly(dialog, new Event("close"));
}
