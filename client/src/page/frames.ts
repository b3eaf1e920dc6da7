import { nextTask } from "./builtins";

/** Runs the page's pending animation-frame callbacks at once, then lets its queued tasks run. */
export async function frame(): Promise<void> {
  await nextTask();
}
