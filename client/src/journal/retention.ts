// What is kept when not everything fits: in the page's memory, in a beacon, or in storage for the next document.

import { KeptFirstErrors, type LogLine, MessageShelves, type Request, RequestOverhead } from "../wire.gen";

/** How many errors are kept from the start of a burst, and from its end. */
const BURST_ERRORS = 5;
/** The most errors that outlast the lines around them. */
export const SPARED_ERRORS = KeptFirstErrors + 2 * BURST_ERRORS;
const LINE_OVERHEAD = 80;

export const lineSize = (line: LogLine) => LINE_OVERHEAD + line.text.length;

export function requestSize({ url = "", sentHeaders = "", receivedHeaders = "", sent, received }: Request): number {
  const bodies = (sent?.text?.length ?? 0) + (received?.text?.length ?? 0);
  return RequestOverhead + url.length + sentHeaders.length + receivedHeaders.length + bodies;
}

/** Takes from `ranked` whatever fits the room, and returns it in the order of `items`. */
function fit<Item>(items: Item[], ranked: Item[], room: number, sizeOf: (item: Item) => number): Item[] {
  const chosen = new Set<Item>();
  for (const item of ranked) {
    const size = sizeOf(item);
    if (size > room || chosen.has(item)) continue;
    room -= size;
    chosen.add(item);
  }
  return items.filter((item) => chosen.has(item));
}

/** Keeps the last line, then the errors that may have begun a flood, then the latest lines. */
export function retainLines(lines: LogLine[], sentSeq: number, room: number, sizeOf = lineSize): LogLine[] {
  const errors = lines.filter((line) => line.level === "error");
  const unsentErrors = errors.filter((line) => line.seq > sentSeq);
  const ranked = [
    ...lines.slice(-1),
    ...errors.slice(0, KeptFirstErrors),
    ...unsentErrors.slice(0, BURST_ERRORS),
    ...errors.slice(-BURST_ERRORS),
    ...[...lines].reverse(),
  ];
  return fit(lines, ranked, room, sizeOf);
}

function shelfOf({ message, seq, kind, method, status, error }: Request): string | number {
  return message ? seq % MessageShelves : `${kind} ${method} ${status} ${error}`;
}

/** Keeps the latest of each shelf, as the hub does, so that a flood pushes out only its like. */
export function retainRequests(requests: Request[], room: number): Request[] {
  const shelfSizes = new Map<string | number, number>();
  const placed = [...requests].reverse().map((request) => {
    const shelf = shelfOf(request);
    const depth = shelfSizes.get(shelf) ?? 0;
    shelfSizes.set(shelf, depth + requestSize(request));
    return { request, depth };
  });
  const ranked = placed.sort((a, b) => a.depth - b.depth).map(({ request }) => request);
  return fit(requests, ranked, room, requestSize);
}
