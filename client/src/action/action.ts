// The one action that is running in this page, if any: whose dialogs to answer, and whose errors to keep.

import { clearTimer, now, setTimer, wallClock } from "../dom/builtins";
import { inherit, keep } from "../dom/tab-storage";
import { asAction, started } from "../instrument/cause";
import { hookAll } from "../instrument/hooks";
import { errorListener } from "../journal/journal";
import type { LogLine, Watch } from "../wire.gen";
import { answerDialogs, takeDialogs } from "./dialogs";

/** An action that the hub has not asked after for this long is over: its editor or its hub has gone. */
const LEASE_MS = 3000;
const GRACE_MS = 1000;
const MAX_ERRORS = 5;

export interface Watching {
  watch: Watch;
  errors: LogLine[];
  moreErrors: number;
  onEnd?: () => void;
}

let current: Watching | undefined;
let askedAt = 0;
let expiry = 0;

/** Begins a watch or goes on with it. There is none while another action has the page. */
export function watching(watch: Watch): Watching | undefined {
  if (current?.watch.id !== watch.id) {
    if (current && now() - askedAt < LEASE_MS) return;
    begin(watch);
  }
  askedAt = now();
  clearTimer(expiry);
  // A long task of the page's holds up the hub's question too, which then gets a moment to come in.
  expiry = setTimer(() => (expiry = setTimer(endWatch, GRACE_MS)), LEASE_MS);
  return current;
}

function begin(watch: Watch): void {
  endWatch();
  const begun: Watching = { watch, errors: [], moreErrors: 0 };
  errorListener.heard = (text) => {
    const same = begun.errors.find((line) => line.text === text);
    if (same) same.repeats = (same.repeats ?? 0) + 1;
    else if (begun.errors.length < MAX_ERRORS) begun.errors.push({ seq: 0, level: "error", text, ts: 0 });
    else begun.moreErrors++;
  };
  answerDialogs(watch);
  addEventListener("pagehide", bequeath);
  current = begun;
}

export function endWatch(): void {
  current?.onEnd?.();
  current = errorListener.heard = undefined;
  answerDialogs(undefined);
  takeDialogs();
  started.clear();
  clearTimer(expiry);
}

function bequeath(): void {
  if (current) keep("watch", [current.watch, wallClock() + LEASE_MS]);
  endWatch();
}

/** Goes on watching an action that led to this document, so that what the page does as it loads is the action's. */
export function inheritWatch(): void {
  const [watch, until = 0] = inherit<[Watch, number]>("watch") ?? [];
  if (!watch || wallClock() > until) return;
  watching(watch);
  hookAll(window);
  if (document.readyState !== "complete") asAction(() => new Promise((loaded) => addEventListener("load", loaded)));
}
