import { elementAt } from "../dom/geometry";
import { focused, isTag, viewOf } from "../dom/tree";
import { Scope } from "../instrument/scope";
import { findOne } from "../outline/selectors/find";
import type { Performed, Step } from "../wire.gen";
import { watchChange } from "./change";
import { check, clickOption, select } from "./choose";
import { click } from "./click";
import { drag } from "./drag";
import { announceFocus, startFocus, watchFocus } from "./focus";
import { takeNotes, watchLimits } from "./notes";
import { release, watchCapture } from "./pointer";
import { refuse } from "./target";
import { pressKey, type } from "./type";
import { upload } from "./upload";
import { watchValidity } from "./validity";
import { scroll } from "./wheel";

/** Reads a step's result once the page has settled. It throws a Failure if the step did not take. */
export type ReadBack = () => Performed;

type Action = (el: Element, step: Step) => Promise<ReadBack | undefined> | ReadBack;

const actions: Record<string, Action> = { type, press: pressKey, select, check, uncheck: check, drag, scroll, upload };

function targetOf({ action, selector, x = innerWidth / 2, y = innerHeight / 2 }: Step): Element {
  if (selector) return findOne(selector, { hidden: true });
  if (action === "type" || action === "press") return focused();
  return elementAt({ x, y }) ?? refuse("out-of-reach", document.documentElement);
}

function start(el: Element, step: Step): ReturnType<Action> {
  if (/^(double_)?click$/.test(step.action) && isTag(el, "option") && el.closest("select"))
    return clickOption(el, step);
  return (actions[step.action] ?? click)(el, step);
}

/** Makes one attempt at a step, without waiting. A transient Failure means that nothing was pressed or typed. */
export async function perform(step: Step, scope = new Scope()): Promise<ReadBack> {
  takeNotes();
  const el = targetOf(step);
  startFocus(scope);
  watchChange(scope, el.getRootNode());
  watchValidity(scope, el.getRootNode());
  for (const view of new Set([viewOf(document), viewOf(el)])) {
    watchFocus(scope, view);
    watchCapture(scope, view);
    watchLimits(scope, view, el);
  }
  try {
    const readBack = await start(el, step);
    announceFocus();
    return () => {
      announceFocus();
      scope.dispose();
      return { ...readBack?.(), notes: takeNotes() };
    };
  } catch (error) {
    release();
    scope.dispose();
    throw error;
  }
}

/** A step whose target has been found and checked. Nothing has been sent yet. */
export interface PreparedStep {
  dispatch(): Promise<ReadBack>;
}

/** What the step changes in the page's built-ins belongs to scope. */
export function prepareInput(step: Step, scope: Scope): PreparedStep {
  scope.defer(release);
  return { dispatch: () => perform(step, scope.child()) };
}
