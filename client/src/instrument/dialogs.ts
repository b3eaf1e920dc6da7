// alert, confirm and prompt block the page until they are answered, and no script can answer the real ones.
import { type View, wrap } from "./wrap";

export type DialogKind = "alert" | "confirm" | "prompt" | "beforeunload";

/** Set while an action answers dialogs. Where it returns nothing, the person gets the real one. */
export const dialogHandler: {
  answer?: (kind: DialogKind, message: string, suggested: string) => { result: unknown } | undefined;
} = {};

export function instrumentDialogs(view: View): void {
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    wrap(view, `window.${kind}`, (original, [message = "", suggested = ""]: unknown[]) => {
      const answer = dialogHandler.answer?.(kind, `${message}`, `${suggested}`);
      return answer ? answer.result : original();
    });
  }
}
