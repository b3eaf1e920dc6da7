import { Failure } from "../../dom/failure";
import { foreignFrames, tokenOf } from "../../dom/foreign-frames";
import { elementAt, pointInFrame } from "../../dom/geometry";
import { drawnElementOf } from "../../dom/image-maps";
import { closest, focused, isVisible } from "../../dom/tree";
import type { FindFramesArgs, FoundFrames } from "../../wire.gen";
import { describeInPlace } from "../describe";
import { refOf } from "../refs";
import { findMatches, MAX_LISTED, preferAccessible } from "./find";
import type { Matches } from "./query";

/** A bad selector or ref is reported by the call that it is for. */
function matchesOrNone(selector?: string): Matches {
  try {
    return selector ? findMatches(selector) : { elements: [] };
  } catch (error) {
    if (error instanceof Failure) return { elements: [] };
    throw error;
  }
}

/** Tells the hub what it needs to choose the document that a call is for. */
export function findFrames({ selector, at }: FindFramesArgs): FoundFrames {
  const { elements, isPartial } = matchesOrNone(selector);
  const matches = new Set(elements);
  const shown = elements.filter((match) => isVisible(drawnElementOf(match)));
  const visible = preferAccessible(shown, selector ?? "");
  const hit = at && elementAt(at);
  const frames = foreignFrames()
    .filter(isVisible)
    .map((frame) => ({
      ref: refOf(frame),
      token: tokenOf(frame),
      focused: frame === focused(),
      inMatch: !!closest(frame, (box) => matches.has(box)),
      at: at && frame === hit ? pointInFrame(frame, at) : undefined,
    }));
  return {
    frames,
    matches: visible.slice(0, MAX_LISTED).map(describeInPlace),
    visible: visible.length,
    hidden: elements.length - shown.length,
    partial: isPartial,
  };
}
