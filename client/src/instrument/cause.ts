// Tells the work that an action set in motion from the page's other activity, such as a ticking clock.
// What the page starts while `depth` is above zero is the action's.

import { nextTask, now } from "../dom/builtins";
import type { WorkKind } from "../wire.gen";

export interface Started {
  kind: WorkKind;
  detail?: string;
  /** On the page's clock. */
  due?: number;
  depth: number;
  earlier?: boolean;
}

/** How long an answer on a socket, or a navigation after a click, may take to begin. */
export const HINT_MS = 300;
/** How long something that is sure to end, such as a script's load, is waited for. */
const LOAD_MS = 1000;

/** Hops after which a chain of tasks is taken to be endless. */
const MAX_HOPS = 200;

/** The action's work that has not ended. */
export const started = new Set<Started>();

/** The requests among its work that have ended. */
export const endedRequests = new Set<string>();

let depth = 0;
let activity = 0;
let holds = 0;
let lapse: Promise<void> | undefined;

/** Notes that the running code has queued a task, which may carry the action on. */
export function noteTask(): void {
  if (depth) activity++;
}

/** Notes new work, if the running code is the action's. */
export function start(kind: WorkKind, detail?: string, inMs?: number): Started | undefined {
  if (!depth) return;
  const work = { kind, detail, depth, due: inMs === undefined ? inMs : now() + inMs };
  started.add(work);
  return work;
}

/** Ends work. If it was the action's, so is the code that runs now and in the tasks that follow at once. */
export function finish(work: Started | undefined): boolean {
  if (!work || !started.delete(work)) return false;
  if (work.detail) endedRequests.add(work.detail);
  carryOn(work.depth + (work.kind === "task" ? 0 : 1)); // A long render is one piece of work.
  return true;
}

/** Notes work that lapses if nothing comes of it. */
export const expect = (withinMs = LOAD_MS) => start("hint", undefined, withinMs);

/** Counts as work until one of the events comes. */
export function until(work: Started | undefined, target: EventTarget, ...types: string[]): void {
  if (work) for (const type of types) target.addEventListener(type, () => finish(work), { once: true, capture: true });
}

/** Makes the running code the action's, and resolves once the tasks that it queues have run. */
export function carryOn(atDepth: number): Promise<void> {
  depth = atDepth;
  activity++;
  lapse ??= (async () => {
    for (let seen = -1, hops = 0; seen !== activity && hops < MAX_HOPS; hops++) {
      seen = activity;
      await nextTask();
    }
    if (!holds) depth = 0;
    lapse = undefined;
  })();
  return lapse;
}

export const tasksDone = () => lapse;

/** Runs input, which spans several tasks, as the action's own. */
export async function asAction<Result>(act: () => Result | Promise<Result>): Promise<Result> {
  holds++;
  depth = 1;
  try {
    return await act();
  } finally {
    holds--;
    carryOn(1);
  }
}

/** Makes the running callback, and the promises that it resolves, unrelated to the action. */
export function standAside(): void {
  const interrupted = depth;
  if (!interrupted) return;
  depth = 0;
  Promise.resolve()
    .then()
    .then()
    .then(() => (depth ||= interrupted));
}

/** Returns a promise that settles as the given one does, and counts it as work until then. */
export function follow<Value>(work: Started | undefined, promise: Promise<Value>): Promise<Value> {
  return work ? promise.finally(() => finish(work)) : promise;
}
