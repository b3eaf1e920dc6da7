// An action waits for the short animations that it starts, as what they reveal or remove is part of its effect.

import { animated, liveRoots, touch } from "../changes/visibility-index";
import { now } from "../dom/builtins";
import { viewOf } from "../dom/tree";
import { carryOn, type Started, started, until } from "../instrument/cause";
import { sendEarly } from "../instrument/early-events";
import type { Work } from "../wire.gen";

const SHORT_MS = 1000;
const LATE_FRAME_MS = 500;
/** Transitions that change only how a thing is painted. */
const COSMETIC = /color|shadow|^(background|outline|border|fill|stroke|filter|text-decoration)/;

type Running = Animation & Partial<CSSAnimation & CSSTransition> & { effect: KeyframeEffect };

/** Asking a root costs a style update, and a page may have thousands of them. */
const MAX_ROOTS = 200;

export function runningAnimations(): Running[] {
  const all = liveRoots()
    .slice(0, MAX_ROOTS)
    .flatMap((root) => root.getAnimations() as Running[]);
  return all.filter(
    (animation) => animation.playState === "running" && !COSMETIC.test(animation.transitionProperty ?? ""),
  );
}

function timeLeft(animation: Running): number {
  return Number(animation.effect.getComputedTiming().endTime) - Number(animation.currentTime);
}

/** The work that animations other than the given ones stand for. A hidden tab never plays one, so there they are ended. */
export function animationWork(earlier: Set<Animation>): Work[] {
  const work: Work[] = [];
  for (const animation of runningAnimations()) {
    const dueMs = timeLeft(animation);
    if (!(dueMs <= SHORT_MS) || (earlier.has(animation) && !document.hidden)) continue;
    touch(animation.effect.target);
    if (document.hidden) end(animation);
    else if (!followed.has(animation)) followToItsEvent(animation, dueMs);
    work.push({ kind: "animation", dueMs: document.hidden ? 0 : dueMs, depth: 1 });
  }
  return work;
}

const followed = new WeakSet<Animation>();

/** An animation is over by the clock before the frame in which the page is told, and acts on it. */
function followToItsEvent(animation: Running, dueMs: number): void {
  const work: Started = { kind: "hint", due: now() + dueMs + LATE_FRAME_MS, depth: 1 };
  followed.add(animation);
  if (animation.effect.target) animated.add(animation.effect.target);
  started.add(work);
  until(work, animation, "finish", "cancel");
  animation.addEventListener("finish", () => touch(animation.effect.target), { once: true });
}

/** Ends an animation, with the events that a frame would have sent. */
function end(animation: Running): void {
  const { animationName, transitionProperty: propertyName, effect } = animation;
  const { target, pseudoElement } = effect;
  carryOn(1);
  animation.finish();
  if (!target) return;
  const view = viewOf(target);
  animation.dispatchEvent(new view.AnimationPlaybackEvent("finish"));
  if (!(animationName || propertyName)) return;
  const type = animationName ? "animationend" : "transitionend";
  const elapsedTime = Number(effect.getComputedTiming().activeDuration) / 1000;
  const init = { bubbles: true, animationName, propertyName, elapsedTime, pseudoElement: pseudoElement ?? "" };
  const event: Event & Partial<AnimationEvent & TransitionEvent> = new (
    animationName ? view.AnimationEvent : view.TransitionEvent
  )(type, init);
  sendEarly(
    target,
    event,
    (late) =>
      late.animationName === animationName && late.propertyName === propertyName && animation.playState === "finished",
  );
}
