// One action, from its first step to its report.
import { currentDocument, errorListener } from "../capture/journal";
import { focused } from "../input/focus";
import { perform, type ReadBack } from "../input/perform";
import { leavingSince, pageUrl } from "../link/info";
import { clearTimer, now, setTimer, wallClock } from "../page/builtins";
import { asAction, started } from "../page/cause";
import { Failure } from "../page/failure";
import { keep, recall } from "../page/tab";
import type { LogLine, Progress, SettleArgs, StepArgs, Watch } from "../wire.gen";
import { animationWork, runningAnimations } from "./animations";
import { changesOf } from "./changes";
import { answerDialogs, takeDialogs } from "./dialogs";
import { hookAll } from "./hooks";
import { closeLedger, drainMutations, listen, refresh, touch } from "./ledger";
import { Messages } from "./messages";
import { hasten, pendingWork } from "./settle";
import { navigate, wait } from "./steps";
import { Trail } from "./trail";

/** An action that the hub has not asked after for this long is over: its editor or its hub has gone. */
const LEASE_MS = 3000;
/** The ledger is kept this long for the next action. */
const LEDGER_MS = 120_000;
const MAX_ERRORS = 5;

interface Action {
  watch: Watch;
  url: string;
  title: string;
  /** Absent in a document that the action led to, until a step runs there: all of such a page is new. */
  trail?: Trail;
  messages: Messages;
  errors: LogLine[];
  moreErrors: number;
  askedAt: number;
  stepAt: number;
  earlierAnimations: Set<Animation>;
  readBack?: ReadBack;
  /** Its value is read back, so the report need not repeat it. */
  typedInto?: Element;
}

let current: Action | undefined;
let expiry = 0;

function begin(watch: Watch): Action {
  end();
  const action: Action = {
    watch,
    url: pageUrl(),
    title: document.title,
    messages: new Messages(),
    errors: [],
    moreErrors: 0,
    askedAt: now(),
    stepAt: now(),
    earlierAnimations: new Set(),
  };
  errorListener.heard = (text) => {
    const same = action.errors.find((line) => line.text === text);
    if (same) same.repeats = (same.repeats ?? 0) + 1;
    else if (action.errors.length < MAX_ERRORS) action.errors.push({ seq: 0, level: "error", text, ts: 0 });
    else action.moreErrors++;
  };
  answerDialogs(watch);
  addEventListener("pagehide", bequeath);
  current = action;
  renew(action);
  return action;
}

function renew(action: Action): void {
  action.askedAt = now();
  clearTimer(expiry);
  expiry = setTimer(end, LEASE_MS);
}

function end(): void {
  current = errorListener.heard = undefined;
  answerDialogs(undefined);
  takeDialogs();
  listen(undefined);
  started.clear();
  clearTimer(expiry);
  expiry = setTimer(closeLedger, LEDGER_MS);
}

function bequeath(): void {
  if (current) keep("watch", [current.watch, wallClock() + LEASE_MS]);
  end();
}

/** Goes on watching an action that led to this document, so that what the page does as it loads is the action's. */
export function inheritWatch(): void {
  const [watch, until = 0] = recall<[Watch, number]>("watch") ?? [];
  keep("watch", undefined);
  if (!watch || wallClock() > until) return;
  begin(watch);
  hookAll(window);
  if (document.readyState === "loading") asAction(() => new Promise((loaded) => addEventListener("load", loaded)));
}

function actionFor(watch: Watch): Action | undefined {
  if (current?.watch.id === watch.id) renew(current);
  else if (!current || now() - current.askedAt > LEASE_MS) begin(watch);
  else return;
  return current;
}

/** Makes one attempt at a step. */
export async function step(args: StepArgs): Promise<Progress> {
  const action = actionFor(args.watch);
  if (!action) return { busy: true, document: currentDocument() };
  if (!action.trail) {
    action.trail = new Trail();
    listen(action.trail);
  }
  // In a hidden tab, what the step is waiting for may itself be waiting for a timer or a frame.
  if (document.hidden) {
    animationWork(new Set());
    await hasten(false);
  }
  for (const work of started) work.earlier = true;
  action.earlierAnimations = new Set(runningAnimations());
  action.stepAt = now();
  action.typedInto = undefined;
  const { action: name, submit } = args.step;
  action.readBack = await asAction(() =>
    name === "wait" ? wait(args) : name === "navigate" ? navigate(args) : perform(args.step),
  );
  if ((name === "type" && !submit) || name === "select") action.typedInto = focused();
  renew(action);
  touch(focused());
  await hasten(true);
  return progressOf(action, { watch: args.watch, last: args.last });
}

/** Looks again at a step that left work pending. */
export async function settle(args: SettleArgs): Promise<Progress> {
  const action = actionFor(args.watch);
  if (!action) return { busy: true, document: currentDocument() };
  await hasten(false);
  return progressOf(action, args);
}

function progressOf(action: Action, { enough, last }: SettleArgs): Progress {
  const { trail, messages } = action;
  drainMutations();
  const pending = [...pendingWork(), ...(trail ? animationWork(action.earlierAnimations) : [])];
  if (leavingSince() >= action.stepAt) pending.push({ kind: "navigation", depth: 1 });
  if (!trail && document.readyState !== "complete") pending.push({ kind: "load", depth: 1 });
  const done = enough || pending.every((work) => work.earlier);
  const progress: Progress = { document: currentDocument(), pending, done };

  if (done) {
    try {
      progress.performed = action.readBack?.();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      progress.problem = error.problem;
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
  progress.errors = action.errors.splice(0);
  progress.moreErrors = action.moreErrors;
  action.moreErrors = 0;
  if (isOver) {
    progress.changes = {
      ...(trail && changesOf(trail)),
      url: pageUrl() === action.url ? "" : pageUrl(),
      title: document.title === action.title ? "" : document.title,
    };
    end();
  }
  return progress;
}
