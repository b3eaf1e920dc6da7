import { now } from "../dom/builtins";
import { started } from "../instrument/cause";
import { frame } from "../instrument/frames";
import { callbacks } from "../instrument/timers";

/** Stands for a moment between two of a person's movements: runs the step's timers that are due within it, and a frame. */
export async function rest(ms: number): Promise<void> {
  const until = now() + ms;
  for (const run of callbacks(({ isFrame, work, due }) => !isFrame && work && !work.earlier && due <= until)) run();
  await frame();
}

/** The time that a key stands for: enough for zero timers, too little for a debounce. */
export const KEY_MS = 10;

/** Changes when the page queues work for the action. */
export const latestWork = () => [...started].pop();
