// The requests and messages of this page load. The journal sends them on.
import { type Request as Entry, KeptRequestSize, MessageShelves, RequestOverhead } from "../../wire.gen";

export type { Entry };

const kept = new Set<Entry>();
/** At least the size of what is kept. */
let size = 0;
let lastSeq = 0;
let loadRevision = 0;

/** The number of the latest change. */
export let revision = 0;

export const nextSeq = () => ++lastSeq;

export const changedSince = (known: number) => [...kept].filter((entry) => (entry.revision as number) > known);

export function sizeOf(entry: Entry): number {
  const texts = [entry.url, entry.sentHeaders, entry.receivedHeaders, entry.sent?.text, entry.received?.text];
  return texts.reduce((sum, text) => sum + (text?.length ?? 0), RequestOverhead);
}

export function clearLog(): void {
  kept.clear();
  size = lastSeq = 0;
  loadRevision = revision;
}

/** Keeps an entry that is new or has changed, unless it dates from before a stay in the back/forward cache. */
export function store(entry: Entry): void {
  if ((entry.revision as number) <= loadRevision) return;
  entry.revision = ++revision;
  kept.add(entry);
  size += sizeOf(entry);
  if (size > KeptRequestSize) shrink();
}

/** Takes the oldest from the fullest shelves, as the hub does. */
function shrink(): void {
  for (let share = size; size > KeptRequestSize * 0.75; share *= 0.75) {
    const used: Record<string, number> = {};
    size = 0;
    for (const entry of [...kept].reverse()) {
      const shelf = entry.message ? entry.seq % MessageShelves : entry.kind + entry.method + entry.status + entry.error;
      used[shelf] = (used[shelf] ?? 0) + sizeOf(entry);
      if (used[shelf] > share) kept.delete(entry);
      else size += sizeOf(entry);
    }
  }
}
