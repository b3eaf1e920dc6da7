import { isVisible, selfAndAncestors } from "../dom/tree";
import type { Step } from "../wire.gen";
import { holding } from "./keyboard";
import { note } from "./notes";
import type { ReadBack } from "./perform";
import { moveTo, send } from "./pointer";
import { reach } from "./reach";
import { position, reveal, scrollBy, scrolled, scrollersOf } from "./scrolling";
import { refuse } from "./target";

/** Turns the wheel over el, or with no distance brings el into view. */
export async function scroll(el: Element, step: Step): Promise<ReadBack> {
  const { selector, dx = 0, dy = 0 } = step;
  const page = document.scrollingElement ?? document.documentElement;
  if (!dx && !dy) {
    if (!isVisible(el)) refuse("invisible", el, true);
    const moved = reveal(el, "center");
    return () => ({ scrolled: scrolled(scrollersOf(el)[0] ?? page, moved) });
  }
  const point = selector ? reach(el, step) : { x: step.x ?? innerWidth / 2, y: step.y ?? innerHeight / 2 };
  // With nothing named, the page is meant.
  const named = selector || step.x !== undefined ? el : page;
  let meant: Element | undefined;
  let before = new Map<Element, string>();
  let isTaken = false;
  await holding(step.held, async () => {
    const hit = await moveTo(point);
    // What was named scrolls if it can, whatever lies at its middle.
    const from = scrollersOf(named, !!dx, !!dy)[0] === named ? named : hit;
    meant = scrollersOf(from, !!dx, !!dy)[0] ?? scrollersOf(from)[0];
    before = new Map([...selfAndAncestors(hit), page].map((holder) => [holder, position(holder)]));
    isTaken = !(await send(hit, "wheel", { deltaX: dx, deltaY: dy }));
    // At its end it hands nothing on to the page, whose position would pass for its own.
    if (!isTaken && meant) scrollBy(meant, dx, dy);
  });
  return () => {
    // The page may answer the wheel by scrolling something itself.
    const moved = [...before].find(([holder, at]) => holder.isConnected && position(holder) !== at)?.[0];
    if (!moved && isTaken) {
      note("wheel");
      return {};
    }
    const scroller = moved ?? meant ?? page;
    return { scrolled: { ...scrolled(scroller, !!moved), page: scroller === page && named !== page } };
  };
}
