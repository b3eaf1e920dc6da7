import { nextTask, now, stringify, wallClock } from "../dom/builtins";
import { sendLast } from "../link/http";
import { send, session } from "../link/session";
import { type Batch, KeptFirstErrors, KeptLines, type LogLine } from "../wire.gen";
import { changedSince, clearLog, type Entry, revision, sizeOf, store } from "./network/log";
import { pageUrl } from "./page-url";

// What this page load has logged and requested. It stays here after it is sent, for a hub that restarts.

const LINES_A_FRAME = 100;
/** Bytes waiting in the socket above which a flood is left to overflow here. */
const BACKLOG = 1_000_000;
/** Lines sent this long before the page unloads may not have arrived. */
const IN_DOUBT_MS = 500;
/** Characters that fit a beacon, and that may be left in storage for the next document. */
const BEACON_SIZE = 16_000;
/** What all later beacons may hold together. The browser's allowance for beacons is the page's too. */
const LATE_BEACONS_SIZE = 12_000;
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
/** The same two marks among the changes to requests. */
let sentRevision = 0;
let arrivedRevision = 0;
let lateRoom = 0;
let sentAt = 0;
let flushQueued = false;
let linesQueued = false;
let unloading = false;
/** What earlier documents of this tab could not be sure to have sent. */
let inherited: Batch[] = [];

export const currentDocument = () => documentId;

const batchOf = (some: LogLine[], requests: Entry[] = []): Batch => ({
  document: documentId,
  url: loadUrl,
  lines: some,
  requests,
});

const holdsAny = (batch: Batch) => batch.lines[0] || batch.requests?.[0];

export function beginLoad(id: string, unsent: Batch[] = []): void {
  // WebKit reports earlier loads before the first document has begun here.
  if (documentId) clearLog();
  documentId = id;
  loadUrl = pageUrl();
  inherited = unsent;
  lines = [];
  firstErrors = [];
  lastSeq = sentSeq = arrivedSeq = 0;
  unloading = flushQueued = false;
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
    if (lines.push(line) > 2 * KeptLines) dropOlderHalf();
  }
  // The first line of a burst goes at once, in case an endless loop follows it.
  const isFirst = !linesQueued;
  linesQueued = true;
  if (isFirst && !unloading) flushUnlessBacklogged();
  queueFlush();
}

/** Spares the errors that may have begun the flood: the load's first, the burst's first, and the last before it. */
function dropOlderHalf(): void {
  const older = lines.splice(0, KeptLines);
  const errors = older.filter((line) => line.level === "error");
  const unsent = errors.filter((line) => line.seq > sentSeq);
  const spared = [...firstErrors, ...unsent.slice(0, 5), ...errors.slice(-5)];
  lines.unshift(...errors.filter((line) => spared.includes(line)));
}

/** Records a request or a message that is new or has changed. */
export function recordRequest(entry: Entry): void {
  store(entry);
  queueFlush();
}

function queueFlush(): void {
  if (flushQueued) return;
  if (unloading || session.joined) {
    flushQueued = true;
    // A document that is unloading runs no more tasks.
    (unloading ? Promise.resolve() : nextTask()).then(() => {
      flushQueued = linesQueued = false;
      if (unloading) lateRoom -= sendLastWords(lateRoom);
      else flushUnlessBacklogged();
    });
  }
}

function flushUnlessBacklogged(): void {
  if ((session.joined?.bufferedAmount ?? 0) < BACKLOG) flushJournal();
}

/** Set by a source whose entries have to be fetched. */
export const beforeFlush: { run?: () => void } = {};

/** Sends what has not been sent. */
export function flushJournal(): void {
  beforeFlush.run?.();
  if ((sentSeq === lastSeq && sentRevision === revision) || !session.joined) return;
  if (sentRevision < revision) send({ type: "journal", journal: batchOf([], changedSince(sentRevision)) });
  let from = lines.length;
  while (from > 0 && (lines[from - 1] as LogLine).seq > sentSeq) from--;
  for (; from < lines.length; from += LINES_A_FRAME) {
    send({ type: "journal", journal: batchOf(lines.slice(from, from + LINES_A_FRAME)) });
  }
  noteArrivals();
  sentSeq = lastSeq;
  sentRevision = revision;
  sentAt = now();
}

function noteArrivals(): void {
  if (!session.joined || now() - sentAt < IN_DOUBT_MS) return;
  arrivedSeq = sentSeq;
  arrivedRevision = sentRevision;
}

/** Sends all that is kept to a hub that has just welcomed the page. The hub skips what it has. */
export function resendJournal(): void {
  for (const journal of [...inherited.splice(0), batchOf([])]) send({ type: "journal", journal });
  sentSeq = arrivedSeq = sentRevision = arrivedRevision = 0;
  linesQueued = false;
  flushJournal();
}

/** What may not have arrived, within a size in characters: first errors, failed requests, then the latest of each. */
function inDoubt(size: number): Batch {
  const someLines = lines.filter((line) => line.seq > arrivedSeq);
  const requests = changedSince(arrivedRevision);
  const failures = requests.filter(({ error, status = 0 }) => error || status >= 400);
  const latest = [...someLines, ...requests].sort((a, b) => a.ts - b.ts).reverse();
  const chosen = new Set<LogLine | Entry>();
  for (const item of new Set([...firstErrors.slice(0, 3), ...failures.slice(-3), ...latest])) {
    const needed = "level" in item ? item.text.length + 80 : sizeOf(item);
    if (needed > size) continue;
    size -= needed;
    chosen.add(item);
  }
  const isChosen = (item: LogLine | Entry) => chosen.has(item);
  return batchOf(someLines.filter(isChosen), requests.filter(isChosen));
}

/** Sends a beacon of about this size at most, and returns its size. */
function sendLastWords(size: number): number {
  const journal = inDoubt(size);
  arrivedSeq = lastSeq;
  arrivedRevision = revision;
  if (!holdsAny(journal)) return 0;
  sendLast({ type: "journal", journal });
  return stringify(journal).length;
}

/** Sends what it can of a document that is unloading, and returns what the next one should send again. */
export function endLoad(): Batch[] {
  flushJournal();
  noteArrivals();
  const unsent = [...inherited, inDoubt(HANDOVER_SIZE)].filter(holdsAny).slice(-HANDED_LOADS);
  unloading = true;
  flushQueued = false;
  lateRoom = LATE_BEACONS_SIZE;
  if (session.joined) sendLastWords(BEACON_SIZE);
  return unsent;
}
