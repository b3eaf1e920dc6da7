// The recorder of the tab's history, which is loaded when the page first joins.
import { tag } from "../dom/script-tag";
import { load } from "./lazy";

export const isHistoryOn = tag?.dataset.history !== "off";

/** Resolves once the recorder runs, or has failed to load. */
export let historyStarted: Promise<unknown> | undefined;

export function joinHistory(): void {
  // The next connection tries again.
  if (isHistoryOn)
    historyStarted = load("history").then(
      (history) => history.join(),
      () => {},
    );
}
