// Events that the browser sends with a frame, and so in a hidden tab only once it is shown.
import { nextTask } from "../dom/builtins";
import { expect, started, until } from "./cause";

/** Sends the event now, and holds back the browser's own. */
export function sendEarly<Kind extends Event>(target: Element, event: Kind, isSame = (_late: Kind) => true): void {
  const root = target.getRootNode();
  const holdBack = (late: Event) => {
    if (!late.isTrusted || late.target !== target || !isSame(late as Kind)) return;
    root.removeEventListener(event.type, holdBack, true);
    late.stopImmediatePropagation();
  };
  root.addEventListener(event.type, holdBack, true);
  target.dispatchEvent(event);
}

/** A page often acts on a dialog's answer in its close event. */
export function followClose(dialog: HTMLDialogElement): void {
  const work = expect();
  until(work, dialog, "close");
  if (work && document.hidden) nextTask().then(() => started.has(work) && sendEarly(dialog, new Event("close")));
}
