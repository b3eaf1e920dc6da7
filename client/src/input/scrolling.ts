import { now } from "../dom/builtins";
import { selfAndAncestors, styleOf } from "../dom/tree";
import { expect, until } from "../instrument/cause";
import type { Scrolled } from "../wire.gen";
import { dispatch } from "./events";

/** Until when to expect the scroll event of our last scroll, which a visible tab sends with its next frame. */
let expectedUntil = 0;

/** A menu that closes on scrolling would close at once if it were opened before that event. */
export const isScrollPending = () => now() < expectedUntil;

export const isPage = (el: Element) => el === el.ownerDocument.scrollingElement;
export const position = (el: Element) => `x=${Math.round(el.scrollLeft)} y=${Math.round(el.scrollTop)}`;

/** Runs scroll, and says whether it moved anything that holds el. */
function scrolling(el: Element, scroll: () => void): boolean {
  const holders = selfAndAncestors(el);
  const before = holders.map(position);
  scroll();
  const moved = holders.filter((holder, index) => position(holder) !== before[index]);
  for (const holder of moved) {
    const target = isPage(holder) ? holder.ownerDocument : holder;
    if (document.hidden) {
      // Scroll events come with frames, and a hidden tab has none.
      const init = { bubbles: isPage(holder), cancelable: false, composed: false };
      for (const type of ["scroll", "scrollend"]) dispatch(target, "", type, init);
    } else {
      expectedUntil = now() + 100;
      // A list draws its rows, or asks for more, on that event.
      until(expect(), target, "scroll");
      target.addEventListener("scroll", () => (expectedUntil = 0), { once: true });
    }
  }
  return moved.length > 0;
}

export const reveal = (el: Element, place: ScrollLogicalPosition) =>
  scrolling(el, () => el.scrollIntoView({ block: place, inline: place, behavior: "instant" }));

/** Returns a function that scrolls all that holds el back to where it is now. */
export function keepScroll(el: Element): () => void {
  const places = selfAndAncestors(el).map((holder) => ({ holder, left: holder.scrollLeft, top: holder.scrollTop }));
  return () =>
    scrolling(el, () => {
      for (const { holder, left, top } of places) holder.scrollTo({ left, top, behavior: "instant" });
    });
}

/** The ancestors of el that a person can scroll along the given axes, nearest first. */
export function scrollersOf(el: Element, x = true, y = true): Element[] {
  return selfAndAncestors(el).filter((node) => {
    const { body, documentElement } = node.ownerDocument;
    // The viewport takes the body's overflow unless the root has its own.
    const source = styleOf(documentElement).overflow === "visible" ? body : documentElement;
    if (node === source && !isPage(node)) return false;
    const { overflowX, overflowY } = styleOf(isPage(node) ? source : node);
    const allows = isPage(node) ? /auto|scroll|visible/ : /auto|scroll/;
    return (
      (x && allows.test(overflowX) && node.scrollWidth > node.clientWidth) ||
      (y && allows.test(overflowY) && node.scrollHeight > node.clientHeight)
    );
  });
}

/** Scrolls the nearest ancestor that can still go that way, and returns it. */
export function scrollFrom(el: Element, left: number, top: number): Element | undefined {
  return scrollersOf(el, !!left, !!top).find((scroller) => scrollBy(scroller, left, top));
}

export const scrollBy = (scroller: Element, left: number, top: number): boolean =>
  scrolling(scroller, () => scroller.scrollBy({ left, top, behavior: "instant" }));

export const scrolled = (el: Element, moved: boolean): Scrolled => ({
  x: Math.round(el.scrollLeft),
  y: Math.round(el.scrollTop),
  maxX: el.scrollWidth - el.clientWidth,
  maxY: el.scrollHeight - el.clientHeight,
  moved,
});
