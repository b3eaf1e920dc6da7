import { now } from "../page/builtins";
import { frame } from "../page/frames";
import { callbacks } from "../page/timers";

/** Stands for a moment between two of a person's movements: runs the step's timers that are due within it, and a frame. */
export async function rest(ms: number): Promise<void> {
  const until = now() + ms;
  for (const run of callbacks(({ isFrame, work, due }) => !isFrame && work && !work.earlier && due <= until)) run();
  await frame();
}
