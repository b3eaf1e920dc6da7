// Scrolling that the page does in answer to a click or a key: a "back to top" button, a carousel, a list's "go to row".

import { brief } from "../changes/unlisted";
import { nextTask, now } from "../dom/builtins";
import { selfAndAncestors, styleOf } from "../dom/tree";
import { dispatch } from "../input/events";
import { isPage, position } from "../input/scrolling";
import { expect, until } from "../instrument/cause";
import { wrap, wrapSetter } from "../instrument/unregistered";
import type { Changes } from "../wire.gen";

/** How long a visible tab may take to begin a smooth scroll, and to end it. */
const BEGIN_MS = 100;
const END_MS = 1000;

/** Where each box that may have scrolled stood at first. Absent outside a click or a press. */
let origins: Map<Element, string> | undefined;
let isHooked = false;

export function watchScrolls(event: Event): void {
  origins ??= new Map();
  // The browser itself scrolls to a link's fragment.
  const page = document.scrollingElement;
  const isJump = (event.composedPath() as Partial<Element>[]).some((node) => node.matches?.("a[href*='#']"));
  if (isJump && page && !origins.has(page)) origins.set(page, position(page));
  if (!isHooked) hook();
  isHooked = true;
}

export function forgetScrolls(): void {
  origins = undefined;
}

export function scrollChanges(): Changes {
  const [box] = [...(origins ?? [])].find(([box, origin]) => box.isConnected && position(box) !== origin) ?? [];
  return box ? { scrolledTo: position(box), scrolled: isPage(box) ? undefined : brief(box) } : {};
}

function hook(): void {
  for (const owner of [window, Element.prototype] as Element[]) {
    for (const name of ["scroll", "scrollTo", "scrollBy", "scrollIntoView"] as const) {
      if (!(name in owner)) continue;
      wrap(owner, name, (original, args: unknown[], self) => {
        if (!origins) return original();
        const options: ScrollOptions = optionsOf(name, args);
        // A smooth scroll needs frames, and a hidden tab has none.
        if (document.hidden) args.splice(0, 2, { ...options, behavior: "instant" });
        return follow(
          owner === Element.prototype ? self : document.scrollingElement,
          original,
          options.behavior === "smooth",
        );
      });
    }
  }
  for (const name of ["scrollTop", "scrollLeft"] as const) {
    wrapSetter(Element.prototype, name, (original, self) => follow(self, original));
  }
}

function optionsOf(method: string, [first, second]: unknown[]): object {
  if (typeof first === "object") return first ?? {};
  return method === "scrollIntoView" ? { block: first === false ? "end" : "start" } : { left: first, top: second };
}

function follow(element: Element | null, scroll: () => unknown, isSmooth = false): unknown {
  if (!origins || !element) return scroll();
  const before = new Map(selfAndAncestors(element).map((box) => [box, position(box)]));
  const result = scroll();
  for (const [box, origin] of before) {
    if (!origins.has(box)) origins.set(box, origin);
    const target = isPage(box) ? box.ownerDocument : box;
    if (position(box) !== origin) awaitEvent(target);
    else if (!document.hidden && canScroll(box) && (isSmooth || styleOf(box).scrollBehavior === "smooth")) {
      awaitGlide(target);
    }
  }
  return result;
}

const canScroll = (box: Element) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/** A virtual list draws its rows on the scroll event, which a hidden tab would never send. */
function awaitEvent(target: Element | Document): void {
  until(expect(), target, "scroll");
  const init = { bubbles: target.nodeType === 9, cancelable: false, composed: false };
  if (document.hidden) nextTask().then(() => dispatch(target, "", "scroll", init));
}

function awaitGlide(target: Element | Document): void {
  const work = expect(BEGIN_MS);
  if (!work) return;
  target.addEventListener("scroll", () => (work.due = now() + END_MS), { once: true });
  until(work, target, "scrollend");
}
