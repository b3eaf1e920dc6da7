// Lets the work of a step run as far as it can right now. Any waiting is the hub's: it asks again.
import { nextTask, now } from "../dom/builtins";
import { started, tasksDone } from "../instrument/cause";
import { frame } from "../instrument/frames";
import { serveObservers } from "../instrument/observer-entries";
import { type Callback, callbacks } from "../instrument/timers";
import type { Work } from "../wire.gen";

/** Code often waits a frame or two, or a zero timer, before it goes on. Longer chains are animations. */
const ROUNDS = 4;
const MAX_LISTED = 30;

const isOurs = ({ work }: Callback) => !!work && started.has(work);

/** Runs the timers that are due and the frames that were asked for. A visible tab needs this only to save time. */
export async function hasten(justActed: boolean): Promise<void> {
  await tasksDone();
  for (let round = 0; round < ROUNDS; round++) {
    const time = now();
    const due = callbacks(
      (timer) => !timer.isFrame && timer.due <= time && (isOurs(timer) || (document.hidden && !round)),
    );
    for (const run of due) {
      run();
      await nextTask();
    }
    // A loop that was running before the action may be what draws its effect, so it gets one frame.
    const draws =
      (justActed || (document.hidden && !round)) && callbacks((c) => c.isFrame && (!round || isOurs(c))).length;
    if (draws) await frame();
    await tasksDone();
    const observed = (justActed || document.hidden) && serveObservers();
    await tasksDone();
    if (!due.length && !draws && !observed) return;
  }
}

/** The action's work that has not ended. */
export function pendingWork(): Work[] {
  const pending: Work[] = [];
  const time = now();
  for (const work of started) {
    const { due, ...rest } = work;
    if (work.kind === "hint" && (due as number) < time) started.delete(work);
    else pending.push({ ...rest, dueMs: due && Math.max(due - time, 0) });
  }
  return pending.sort((a, b) => +!!a.earlier - +!!b.earlier || (a.dueMs ?? 0) - (b.dueMs ?? 0)).slice(0, MAX_LISTED);
}
