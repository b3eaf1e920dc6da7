import { nextTask } from "../dom/builtins";
import { callbacks } from "./timers";

/** Runs the page's pending animation-frame callbacks at once, then lets its queued tasks run. */
export async function frame(): Promise<void> {
  for (const run of callbacks((callback) => callback.isFrame)) {
    run();
    await undefined;
  }
  await nextTask();
}
