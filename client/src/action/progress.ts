// An action, from its first step to its report.

import { Messages } from "../changes/messages";
import { Trail } from "../changes/mutation-log";
import { changesOf } from "../changes/report";
import { closeLedger, drainMutations, listen, refresh, touch } from "../changes/visibility-index";
import { clearTimer, now, setTimer } from "../dom/builtins";
import { Failure } from "../dom/failure";
import { focused } from "../dom/tree";
import { perform, type ReadBack } from "../input/perform";
import { asAction, started } from "../instrument/cause";
import { leavingSince, navigationShown } from "../instrument/navigation";
import { currentDocument } from "../journal/journal";
import { pageUrl } from "../journal/page-url";
import type { Changes, Progress, SettleArgs, StepArgs, Watch } from "../wire.gen";
import { endWatch, type Watching, watching } from "./action";
import { animationWork, runningAnimations } from "./animations";
import { takeDialogs } from "./dialogs";
import { type LinkClick, linkClickOf, routeWork } from "./route";
import { forgetScrolls, scrollChanges, watchScrolls } from "./scrolls";
import { hasten, pendingWork } from "./settle";
import { navigate, wait } from "./steps";
import { traces } from "./traces";

/** The ledger is kept this long for the next action. */
const LEDGER_MS = 300_000;
/** A loop of so many frames is not waited for once the page has been still for so long. */
const LOOP_FRAMES = 6;
const STILL_MS = 80;

interface Action {
  watching: Watching;
  url: string;
  title: string;
  /** Absent in a document that the action led to, until a step runs there: all of such a page is new. */
  trail?: Trail;
  messages: Messages;
  traces: () => Changes;
  linkClick?: LinkClick;
  answers: number;
  stepAt: number;
  /** The trail's count of changes when the step began. */
  changesAtStep?: number;
  earlierAnimations: Set<Animation>;
  readBack?: ReadBack;
  /** Its value is read back, so the report need not repeat it. */
  typedInto?: Element;
}

let current: Action | undefined;
let ledgerExpiry = 0;

const busy = (): Progress => ({ busy: true, document: currentDocument() });

function actionFor(watch: Watch): Action | undefined {
  const watched = watching(watch);
  if (!watched) return;
  clearTimer(ledgerExpiry);
  watched.onEnd = () => {
    current = undefined;
    listen(undefined);
    forgetScrolls();
    ledgerExpiry = setTimer(closeLedger, LEDGER_MS);
  };
  current ??= {
    watching: watched,
    url: pageUrl(),
    title: document.title,
    messages: new Messages(),
    traces: traces(),
    answers: 0,
    stepAt: 0,
    earlierAnimations: new Set(),
  };
  return current;
}

function start(args: StepArgs): ReadBack | Promise<ReadBack> {
  const { action } = args.step;
  return action === "wait" ? wait(args) : action === "navigate" ? navigate(args) : perform(args.step);
}

/** Makes one attempt at a step. */
export async function step(args: StepArgs): Promise<Progress> {
  const action = actionFor(args.watch);
  if (!action) return busy();
  // In a hidden tab, what the step is waiting for may itself be waiting for a timer or a frame.
  if (document.hidden) await hasten(false);
  if (!action.trail) {
    action.trail = new Trail();
    listen(action.trail);
  }
  if (document.hidden) animationWork(new Set());
  for (const work of started) work.earlier = true;
  action.earlierAnimations = new Set(runningAnimations());
  action.stepAt = now();
  action.changesAtStep = action.trail.contentChanges;
  await unlessLeaving(() => run(action, args));
  return progressOf(action, args);
}

async function run(action: Action, args: StepArgs): Promise<void> {
  const onClick = (event: Event) => {
    action.linkClick = linkClickOf(event);
    watchScrolls(event);
  };
  action.linkClick = undefined;
  forgetScrolls();
  addEventListener("click", onClick, true);
  if (args.step.action === "press") addEventListener("keydown", watchScrolls, true);
  action.readBack = await asAction(() => start(args)).finally(() => {
    removeEventListener("click", onClick, true);
    removeEventListener("keydown", watchScrolls, true);
  });
  if (current !== action) return;
  watching(args.watch); // The page's handlers may have outlasted the lease.
  const { action: name, submit } = args.step;
  action.typedInto = (name === "type" && !submit) || name === "select" ? focused() : undefined;
  touch(focused());
  await catchUp(true);
}

async function catchUp(justActed: boolean): Promise<void> {
  await hasten(justActed);
  // A timer that runs while we look for a navigation may itself ask for one.
  for (let before = Infinity; started.size < before; ) {
    before = started.size;
    await navigationShown();
  }
}

/** Stops waiting when a navigation begins: the document may be gone before its next task, and must answer first. */
function unlessLeaving(work: () => Promise<void>): Promise<void> {
  const listening = new AbortController();
  return new Promise<void>((resolve, reject) => {
    addEventListener("beforeunload", () => resolve(), { signal: listening.signal });
    work().then(resolve, reject);
  }).finally(() => listening.abort());
}

/** Looks again at a step that left work pending. */
export async function settle(args: SettleArgs): Promise<Progress> {
  const action = actionFor(args.watch);
  if (!action) return busy();
  await unlessLeaving(() => catchUp(false));
  return progressOf(action, args);
}

function progressOf(action: Action, { enough, last }: SettleArgs): Progress {
  const { trail, messages, watching } = action;
  drainMutations();
  // A menu that follows its button asks for every frame while it is open, and draws nothing.
  const isDrawn = trail && trail.contentChanges !== action.changesAtStep && now() - trail.mutatedAt > STILL_MS;
  const work = pendingWork().filter(({ kind, depth }) => !(isDrawn && kind === "frame" && depth > LOOP_FRAMES));
  const pending = [...work, ...(trail ? animationWork(action.earlierAnimations) : [])];
  const isLeaving = leavingSince() >= action.stepAt;
  if (isLeaving) pending.push({ kind: "navigation", depth: 1 });
  if (!trail && document.readyState !== "complete") pending.push({ kind: "load", depth: 1 });
  const route = routeWork(action.linkClick);
  if (trail && route) {
    refresh();
    if (trail.contentChanges === action.changesAtStep) pending.push(route);
  }
  const done = enough || pending.every((work) => work.earlier);
  const progress: Progress = { document: currentDocument(), number: ++action.answers, pending, done };

  if (done || isLeaving) {
    try {
      progress.performed = action.readBack?.();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (!isLeaving) progress.problem = error.problem;
    }
    action.readBack = undefined;
  }
  const isOver = done && (last || !!progress.problem);
  if (trail) {
    refresh();
    if (done && action.typedInto) trail.oldFields.delete(action.typedInto);
    if (!isOver) messages.glimpse(trail.fresh, done);
  }
  progress.messages = isOver ? messages.past() : messages.all();
  progress.dialogs = takeDialogs();
  progress.errors = watching.errors.splice(0);
  progress.moreErrors = watching.moreErrors;
  watching.moreErrors = 0;
  if (isOver) {
    progress.changes = {
      ...(trail && changesOf(trail, action.traces, action.typedInto)),
      ...scrollChanges(),
      url: pageUrl() === action.url ? "" : pageUrl(),
      title: document.title === action.title ? "" : document.title,
    };
    endWatch();
  }
  return progress;
}
