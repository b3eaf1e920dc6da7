// Time between two of an action's events. A visible tab's passes as it would for a person.
// A hidden tab gets no frames and few timers, so there the callbacks that fall due are run at once.
import { now } from "../dom/builtins";
import { started } from "./cause";
import { frame } from "./frames";
import { callbacks } from "./timers";

export const nextFrame = frame;

/** Lets so much time pass. */
export async function pause(ms: number): Promise<void> {
  const until = now() + ms;
  for (const run of callbacks(({ isFrame, work, due }) => !isFrame && work && !work.earlier && due <= until)) run();
  await frame();
}

/** Waits for the frame and the timers, due within so long, that the running step has asked for. */
export const awaitShortWork = pause;

/** Changes whenever the page queues work for the action. */
export const workCount = (): unknown => [...started].pop();
