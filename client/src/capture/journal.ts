import { sendLast } from "../link/errands";
import { pageUrl } from "../link/info";
import { send, session } from "../link/session";
import { nextTask, now, wallClock } from "../page/builtins";
import { type Batch, KeptFirstErrors, KeptLines, type LogLine } from "../wire.gen";

// What this page load has logged. It stays here after it is sent, for a hub that restarts.

const LINES_A_FRAME = 100;
/** Bytes waiting in the socket above which a flood is left to overflow here. */
const BACKLOG = 1_000_000;
/** Lines sent this long before the page unloads may not have arrived. */
const IN_DOUBT_MS = 500;
/** Characters that fit a beacon, and that may be left in storage for the next document. */
const BEACON_SIZE = 16_000;
const HANDOVER_SIZE = 200_000;
const HANDED_LOADS = 4;

let documentId = "";
let loadUrl = "";
let lines: LogLine[] = [];
let firstErrors: LogLine[] = [];
let lastSeq = 0;
let sentSeq = 0;
/** Lines up to here have surely arrived. */
let arrivedSeq = 0;
let sentAt = 0;
let flushQueued = false;
let unloading = false;
/** What earlier documents of this tab could not be sure to have sent. */
let inherited: Batch[] = [];

export const currentDocument = () => documentId;

const batchOf = (some: LogLine[]): Batch => ({ document: documentId, url: loadUrl, lines: some });

export function beginLoad(id: string, unsent: Batch[] = []): void {
  documentId = id;
  loadUrl = pageUrl();
  inherited = unsent;
  lines = [];
  firstErrors = [];
  lastSeq = sentSeq = arrivedSeq = 0;
  unloading = false;
}

/** Told of each error, while an action is watched. */
export const errorListener: { heard?: (text: string) => void } = {};

export function record(level: string, text: string): void {
  if (level === "error") errorListener.heard?.(text);
  const last = lines.at(-1);
  if (last && last.seq > sentSeq && last.text === text && last.level === level) {
    last.repeats = (last.repeats ?? 0) + 1;
  } else {
    const line = { seq: ++lastSeq, level, text, ts: wallClock() };
    if (level === "error" && firstErrors.length < KeptFirstErrors) firstErrors.push(line);
    if (lines.push(line) > 2 * KeptLines) {
      lines = lines.filter((kept, at) => at > KeptLines || firstErrors.includes(kept));
    }
  }
  if (unloading) {
    sendLastWords();
  } else if (!flushQueued && session.joined) {
    // The first line of a burst goes at once, in case an endless loop follows it.
    flushQueued = true;
    flushUnlessBacklogged();
    nextTask().then(() => {
      flushQueued = false;
      flushUnlessBacklogged();
    });
  }
}

function flushUnlessBacklogged(): void {
  if ((session.joined?.bufferedAmount ?? 0) < BACKLOG) flushJournal();
}

/** Sends the lines that have not been sent. */
export function flushJournal(): void {
  if (sentSeq === lastSeq || !session.joined) return;
  let from = lines.length;
  while (from > 0 && (lines[from - 1] as LogLine).seq > sentSeq) from--;
  for (; from < lines.length; from += LINES_A_FRAME) {
    send({ type: "journal", journal: batchOf(lines.slice(from, from + LINES_A_FRAME)) });
  }
  noteArrivals();
  sentSeq = lastSeq;
  sentAt = now();
}

function noteArrivals(): void {
  if (session.joined && now() - sentAt > IN_DOUBT_MS) arrivedSeq = sentSeq;
}

/** Sends all that is kept to a hub that has just welcomed the page. The hub skips what it has. */
export function resendJournal(): void {
  for (const journal of [...inherited.splice(0), batchOf([])]) send({ type: "journal", journal });
  sentSeq = arrivedSeq = 0;
  flushJournal();
}

/** The first errors and the latest lines that may not have arrived, within a size in characters. */
function inDoubt(size: number): LogLine[] {
  const doubtful = lines.filter((line) => line.seq > arrivedSeq);
  const chosen = new Set<LogLine>();
  for (const line of [...firstErrors.slice(0, 3), ...[...doubtful].reverse()]) {
    size -= line.text.length + 80;
    if (size < 0) break;
    chosen.add(line);
  }
  return doubtful.filter((line) => chosen.has(line));
}

function sendLastWords(): void {
  const last = inDoubt(BEACON_SIZE);
  if (last.length) sendLast({ type: "journal", journal: batchOf(last) });
  sentSeq = lastSeq;
}

/** Sends what it can of a document that is unloading, and returns what the next one should send again. */
export function endLoad(): Batch[] {
  flushJournal();
  noteArrivals();
  unloading = true;
  if (session.joined) sendLastWords();
  return [...inherited, batchOf(inDoubt(HANDOVER_SIZE))].filter((batch) => batch.lines.length).slice(-HANDED_LOADS);
}
