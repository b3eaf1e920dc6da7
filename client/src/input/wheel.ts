import { isVisible } from "../page/tree";
import type { Step } from "../wire.gen";
import { refuse } from "./dom";
import { holding } from "./keyboard";
import type { ReadBack } from "./perform";
import { moveTo, send } from "./pointer";
import { reach } from "./reach";
import { reveal, scrolled, scrollersOf, scrollFrom } from "./scrolling";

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
  let from = el;
  let moved: Element | undefined;
  await holding(step.held, async () => {
    const hit = await moveTo(point);
    // What was named scrolls if it can, whatever lies at its middle. With nothing named, that is the page.
    const named = selector || step.x !== undefined ? el : page;
    from = scrollersOf(named, !!dx, !!dy)[0] === named ? named : hit;
    if (await send(hit, "wheel", { deltaX: dx, deltaY: dy })) moved = scrollFrom(from, dx, dy);
  });
  return () => ({ scrolled: scrolled(moved ?? scrollersOf(from)[0] ?? page, !!moved) });
}
