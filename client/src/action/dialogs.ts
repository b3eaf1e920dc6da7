import { type View, wrap } from "../instrument/unregistered";
import type { Dialog, Watch } from "../wire.gen";

const MAX_DIALOGS = 20;

/** Set while an action runs and the person keeps their hands off. */
let answering: Watch | undefined;
const answered: Dialog[] = [];

export function answerDialogs(watch: Watch | undefined): void {
  answering = watch;
}

export const takeDialogs = () => answered.splice(0);

export function captureDialogs(view: View): void {
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    wrap(view, kind, (original, [message = "", suggested = ""]: unknown[]) => {
      // A page that asks until it gets another answer would never stop.
      if (!answering || answered.push({ kind, message: `${message}`.slice(0, 2000) }) > MAX_DIALOGS) return original();
      if (kind === "confirm") return !!answering.accept;
      if (kind === "prompt") return answering.accept ? (answering.promptText ?? `${suggested}`) : null;
    });
  }
  for (const type of ["pointerdown", "keydown"]) {
    view.addEventListener(type, (event) => event.isTrusted && answerDialogs(undefined), {
      capture: true,
      passive: true,
    });
  }
}
