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

export function withBaselines({ ping, ...others }: Operations): Operations {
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
  const wrapped = Object.entries(others).map(([name, run]) => [name, wrap(run as () => unknown)]);
  return { ping, ...Object.fromEntries(wrapped) };
}
