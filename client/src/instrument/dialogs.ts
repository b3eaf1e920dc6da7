// alert, confirm and prompt block the page until they are answered, and no script can answer the real ones.
import { isOwnTab } from "../dom/own-browser";
import { maskPageText } from "../secrets/mask";
import { type View, wrap } from "./wrap";

export type DialogKind = "alert" | "confirm" | "prompt" | "beforeunload";

/** Set while an action answers dialogs. Where it returns nothing, the person gets the real one. */
export const dialogHandler: {
  answer?: (kind: DialogKind, message: string, suggested: string) => { result: unknown } | undefined;
  /** Told of each answer, the person's too. */
  onAnswer?: (kind: DialogKind, message: string, result: unknown) => void;
} = {};

export function instrumentDialogs(view: View): void {
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    wrap(view, `window.${kind}`, (original, args: unknown[]) => {
      const [message = "", suggested = ""] = args;
      const answer = dialogHandler.answer?.(kind, `${message}`, `${suggested}`);
      // The own browser answers the real one, and reports its text.
      if (isOwnTab) args[0] = maskPageText(`${message}`);
      const result = answer ? answer.result : original();
      dialogHandler.onAnswer?.(kind, `${message}`, result);
      return result;
    });
  }
}
