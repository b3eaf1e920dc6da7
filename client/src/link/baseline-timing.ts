// Has the page take a baseline for check_edit in the pause after the model's calls.
import { isActing } from "../action/action";
import "../pagediff/carried";
import type { Operations } from "./calls";
import { load } from "./lazy";
import { isPaused } from "./person";

let running = 0;
let begun = 0;

function takeBaseline(): void {
  const last = begun;
  const isUnwanted = () => begun !== last || running > 0 || isActing() || isPaused();
  // Without a baseline, check_edit says that it has none.
  if (!isUnwanted())
    load("pagediff")
      .then((module) => module.takeBaseline(isUnwanted))
      .catch(() => {});
}

/** These are steps of check_edit itself, or tell the model nothing of how the page looks. */
const TAKES_NONE = /^(ping|loadState|notes|takeNotes|sourceLines)$/;

export function withBaselines(ops: Operations): Operations {
  const wrap =
    (run: (...args: unknown[]) => unknown) =>
    async (...args: unknown[]) => {
      begun++;
      running++;
      try {
        return await run(...args);
      } finally {
        running--;
        takeBaseline();
      }
    };
  const entries = Object.entries(ops).map(([name, run]) => [
    name,
    TAKES_NONE.test(name) ? run : wrap(run as () => unknown),
  ]);
  return Object.fromEntries(entries);
}
