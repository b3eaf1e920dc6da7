// An action waits for the short animations that it starts, as what they reveal or remove is part of its effect.
import type { ChangeRecorder } from "../changes/recorder";
import { viewOf } from "../dom/tree";
import { enterActionContext, finishOnEvent, startWork } from "../instrument/cause";
import { sendEarly } from "../instrument/early-events";
import { ShortAnimationMs, type Work } from "../wire.gen";

/** Transitions that change only how a thing is painted. */
const COSMETIC = /color|shadow|^(background|outline|border|fill|stroke|filter|text-decoration)/;
/** Asking a root costs a style update, and a page may have thousands of them. */
const MAX_ROOTS = 200;

type Running = Animation & Partial<CSSAnimation & CSSTransition> & { effect: KeyframeEffect };

const msLeft = ({ effect, currentTime }: Running) => Number(effect.getComputedTiming().endTime) - Number(currentTime);

/** The animations that one step starts. */
export class Animations {
  /** Those that ran before the step, or that it waits for already. */
  readonly #seen = new Set<Animation>();

  constructor(readonly recorder: ChangeRecorder) {
    if (document.hidden) this.track();
    for (const animation of this.#running()) this.#seen.add(animation);
  }

  #running(): Running[] {
    const roots = this.recorder.index.roots().slice(0, MAX_ROOTS);
    return roots
      .flatMap((root) => root.getAnimations() as Running[])
      .filter(
        ({ playState, transitionProperty = "" }) => playState === "running" && !COSMETIC.test(transitionProperty),
      );
  }

  /** Counts new short animations as work. A hidden tab never plays one, so there they are ended, and returned. */
  track(): Work[] {
    const ended: Work[] = [];
    for (const animation of this.#running()) {
      const { target } = animation.effect;
      const isShort = msLeft(animation) <= ShortAnimationMs;
      if (!isShort || (this.#seen.has(animation) && !document.hidden)) continue;
      if (target) this.recorder.index.watchAnimated(target);
      enterActionContext();
      if (document.hidden) {
        finishWithEvents(animation);
        ended.push({ kind: "animation", depth: 1 });
      } else {
        this.#seen.add(animation);
        // An animation is over by the clock before the frame in which the page is told, and acts on it.
        finishOnEvent(startWork("animation", undefined, msLeft(animation)), animation, "finish", "cancel");
      }
    }
    return ended;
  }
}

/** Ends an animation, with the events that a frame would have sent. */
function finishWithEvents(animation: Running): void {
  const { animationName, transitionProperty: propertyName, effect } = animation;
  const { target, pseudoElement } = effect;
  animation.finish();
  if (!target) return;
  const view = viewOf(target);
  animation.dispatchEvent(new view.AnimationPlaybackEvent("finish"));
  if (!animationName && !propertyName) return;
  const elapsedTime = Number(effect.getComputedTiming().activeDuration) / 1000;
  const init = { bubbles: true, animationName, propertyName, elapsedTime, pseudoElement: pseudoElement ?? "" };
  const event: Event & Partial<AnimationEvent & TransitionEvent> = animationName
    ? new view.AnimationEvent("animationend", init)
    : new view.TransitionEvent("transitionend", init);
  sendEarly(target, event, isEndOf(new WeakRef(animation), animationName, propertyName));
}

function isEndOf(animation: WeakRef<Animation>, animationName?: string, propertyName?: string) {
  return (late: Partial<AnimationEvent & TransitionEvent>) =>
    late.animationName === animationName &&
    late.propertyName === propertyName &&
    animation.deref()?.playState === "finished";
}
