// The checks before acting. None of them sends input, and each refusal may pass in a moment.

import { boxOf, elementAt, type Point } from "../dom/geometry";
import { enclosing, isDisabled, isTag, isVisible, selfAndAncestors, styleOf } from "../dom/tree";
import type { Step } from "../wire.gen";
import { isScrollPending, keepScroll, reveal } from "./scrolling";
import { refuse } from "./target";

/** Where to try within a box, as fractions: the middle, then a grid for what is partly covered or oddly shaped. */
const FRACTIONS = [0.5, 0.25, 0.75, 0.04, 0.96];
/** An animation with longer to go, in ms, is one that a person would not wait for. */
const LONGEST_ENTRANCE = 1000;
const MOVES = /^(transform|translate|scale|top|left|right|bottom|inset|margin|height|width|max)/;

/** A line of text, in CSS pixels. */
const LINE = 24;
/** What has an effect of its own when it is pressed. */
const PRESSABLE =
  "a[href],button,summary,[type=button],[type=submit],[type=checkbox],[type=radio],[role=button],[role=link]";

/** What is pressed in a control's place: its labels or, for a box with no size, the switch that is drawn around it. */
export function facesOf(el: Element): Element[] {
  const { labels, offsetWidth, parentElement: around } = el as HTMLInputElement;
  if (labels?.[0]) return [...labels];
  const isDrawnAround = el.matches("[type=checkbox],[type=radio]") && !offsetWidth && el.checkVisibility();
  return isDrawnAround && around && around.offsetHeight <= LINE * 3 ? [around] : [];
}

/** A field is often drawn over by its own placeholder or value, which is near it in the tree and no taller than a row. */
function decorates(cover: Element, el: Element): boolean {
  if (!el.matches("input:not([type=checkbox],[type=radio]),textarea,:read-write") || cover.closest(PRESSABLE))
    return false;
  const row = Math.max((el as HTMLElement).offsetHeight, LINE);
  const wrapper = selfAndAncestors(el)
    .slice(1, 3)
    .find((node) => node.contains(cover)) as HTMLElement | undefined;
  return !!wrapper && wrapper.offsetHeight <= row * 3 && (cover as HTMLElement).offsetHeight <= row * 2;
}

/** Whether hit is in a button that is only one part of el, as Delete is of a row. */
function isOtherControl(hit: Element, el: Element): boolean {
  const control = hit.closest(PRESSABLE);
  return !!control && el.contains(control) && control.textContent.trim() !== el.textContent.trim();
}

export function checkUsable(el: Element): void {
  const control = enclosing<HTMLLabelElement>(el, "label")?.control;
  if (isDisabled(el)) refuse("disabled", el, true);
  if (control && isDisabled(control) && !enclosing(el, "a,button,input,select,textarea"))
    refuse("disabled", control, true);
  if (enclosing(el, "[inert]")) refuse("inert", el, true);
}

function checkStill(el: Element): void {
  const holders = selfAndAncestors(el);
  for (const root of new Set(holders.map((holder) => holder.getRootNode() as Document))) {
    for (const animation of root.getAnimations()) {
      const effect = animation.effect as KeyframeEffect;
      const left = Number(effect.getComputedTiming().endTime) - Number(animation.currentTime);
      if (animation.playState !== "running" || !(left < LONGEST_ENTRANCE) || effect.pseudoElement) continue;
      if (!holders.includes(effect.target as Element)) continue;
      if (effect.getKeyframes().some((frame) => Object.keys(frame).some((name) => MOVES.test(name)))) {
        refuse("moving", el, true);
      }
    }
  }
}

function* pointsOn(el: Element, { x, y }: Partial<Step>, fractions: number[]): Generator<Point> {
  const { clientWidth, clientHeight } = document.scrollingElement ?? document.documentElement;
  if (x !== undefined || y !== undefined) {
    const box = boxOf(el);
    yield { x: box.x + (x ?? box.width / 2), y: box.y + (y ?? box.height / 2) };
    return;
  }
  // An element with display: contents has only its content's boxes.
  const content = el.ownerDocument.createRange();
  const own = el.getClientRects();
  if (!own[0]) content.selectNodeContents(el);
  for (const rect of [...(own[0] ? own : content.getClientRects())].slice(0, 4)) {
    const box = boxOf(el, rect);
    const [left, top] = [Math.max(box.x, 0), Math.max(box.y, 0)];
    const [width, height] = [Math.min(box.right, clientWidth) - left, Math.min(box.bottom, clientHeight) - top];
    if (width <= 0 || height <= 0) continue;
    for (const down of fractions) {
      for (const across of fractions) yield { x: left + width * across, y: top + height * down };
    }
  }
}

/** Whether pressing on hit is pressing on el. */
export function belongsTo(hit: Element | undefined, el: Element): boolean {
  // The icon in a button often leaves the pointer to the button.
  const owners = [
    el,
    enclosing(el, "input,select,textarea,button,a[href],label,summary,[role=button],[role=link]"),
    ...facesOf(el),
  ];
  const path = selfAndAncestors(hit);
  const owner = path.findIndex((node) => owners.includes(node));
  // A link in a label is followed, and does not tick the label's box.
  const inLabel = path[owner] && isTag(path[owner], "label");
  if (owner < 0) return !!hit && decorates(hit, el);
  return !(inLabel && path.slice(0, owner).some((node) => node.matches("a[href],button")));
}

/** Finds a point at which a person could press on el, scrolling if need be. */
export function reach(el: Element, offset: Partial<Step> = {}): Point {
  // In a hidden tab nothing plays: its short animations are ended before each step.
  if (!document.hidden) checkStill(el);
  const surfaces = [el, ...facesOf(el)].filter((surface) => isVisible(surface));
  if (!surfaces[0]) refuse("invisible", el, true);
  let cover: Element | undefined;
  const isPlain = (hit?: Element) =>
    hit && belongsTo(hit, el) && !isOtherControl(hit, el) && (hit === el || !decorates(hit, el));
  const search = (surface: Element, fractions: number[]) => {
    for (const point of pointsOn(surface, offset, fractions)) {
      const hit = elementAt(point);
      if (hit && belongsTo(hit, el)) {
        return isPlain(hit)
          ? point
          : ([...pointsOn(surface, offset, FRACTIONS)].find((at) => isPlain(elementAt(at))) ?? point);
      }
      // Its own ancestor showing at that point means that it is clipped, unless that ancestor draws over it.
      if (!cover || selfAndAncestors(el).includes(cover)) cover = hit ?? cover;
    }
  };
  let scrollBack: (() => void) | undefined;
  for (const surface of surfaces) {
    let point = search(surface, [0.5]);
    // Scrolling in vain would make a virtual list drop the target, and the next attempt take another match.
    if (!point && cover) scrollBack ??= keepScroll(surface);
    // Each alignment gets it clear of sticky bars on some side.
    for (const place of ["center", "end", "start"] as const) {
      if (point) break;
      const moved = reveal(surface, place);
      if (place === "center") cover = undefined;
      if (moved || place === "center") point = search(surface, FRACTIONS);
    }
    if (point) return isScrollPending() ? refuse("moving", el, true) : point;
  }
  if (cover && !selfAndAncestors(el).includes(cover)) {
    scrollBack?.();
    const dialog = enclosing(cover, "dialog,[role$=dialog]");
    refuse("covered", dialog && !selfAndAncestors(el).includes(dialog) ? dialog : cover, true);
  }
  refuse(styleOf(el).pointerEvents === "none" ? "no-pointer" : "out-of-reach", el, true);
}
