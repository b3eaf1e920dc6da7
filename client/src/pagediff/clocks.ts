// Says which elements change by themselves.
import { now, setTimer } from "../dom/builtins";
import { type Activity, TICKS_CONTENT } from "./activity";
import { type Comparison, forEachPair } from "./comparison";
import { differOnlyInDigits } from "./content-changes";

const TIME = /\d:\d\d|\d ?(ms|s|secs?|seconds?)\b/;
/** A clock that shows seconds ticks within this time. */
const TICK_MS = 1100;
const POLL_MS = 25;

const showsMinuteOf = (text: string, time: number) =>
  text.includes(`:${`${new Date(time).getMinutes()}`.padStart(2, "0")}`);

export async function markTicks(comparison: Comparison, watch: Activity, isSameDocument: boolean): Promise<void> {
  const { before, after, elements, ticks } = comparison;
  let unsure: number[] = [];
  forEachPair(comparison, (old, present, place) => {
    ticks[place] = present.ticks | (isSameDocument ? 0 : old.ticks);
    if (old.textHash === present.textHash || ticks[place] || !differOnlyInDigits(old.text, present.text)) return;
    const isTimeOfDay = showsMinuteOf(old.text, before.takenAt) && showsMinuteOf(present.text, after.takenAt);
    if (isTimeOfDay || /\d \w+ ago\b/.test(present.text)) ticks[place] = TICKS_CONTENT;
    else if (TIME.test(present.text) || old.ticks || watch.changedAlone(elements[place] as Element)) unsure.push(place);
  });
  // An edit may change a time too, so one that has not shown its rhythm yet is watched for its next tick.
  const began = now();
  while (unsure.length && now() - began < TICK_MS) {
    await new Promise((resolve) => setTimer(resolve, POLL_MS));
    for (const place of unsure)
      if (watch.lastChangeOf(elements[place] as Element) > began) ticks[place] = TICKS_CONTENT;
    unsure = unsure.filter((place) => !ticks[place]);
  }
}
