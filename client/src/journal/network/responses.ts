// Reads a fetched body without getting in the page's way.
//
// The page may never read a body, so we read the start of a clone. But a live clone keeps the page from cancelling
// the download and from slowing it. So once the page takes the stream itself, we drop ours and watch its reads and pipes.
import { MaxBodyLength, MaxMessageLength } from "../../wire.gen";
import type { Entry } from "../journal";
import { textBody } from "./bodies";
import { advance, messagesOf, update } from "./exchange";

/** How far a clone is read to learn its size. Browsers read further ahead by themselves. */
const READ_AHEAD = 256_000;

// Saved, so that our reads are not taken for an action's.
export const { read } = ReadableStreamDefaultReader.prototype;

export type Chunk = ReadableStreamReadResult<Uint8Array>;

export interface Tap {
  entry: Entry;
  signal?: AbortSignal | null;
  isEvents: boolean;
  /** The page has taken the stream. */
  taken(): void;
  hear(chunk: Chunk): void;
}

/** By a response, by its stream, and by the readers that the page makes of it. */
export const taps = new WeakMap<object, Tap>();

export const errorOf = (signal?: AbortSignal | null) =>
  signal?.aborted ? (signal.reason?.name === "TimeoutError" ? "timeout" : "abort") : "failed";

export const broken = ({ entry, signal }: Tap) => advance(entry, { open: false, error: errorOf(signal) });

/** Returns a function that records a body chunk by chunk, and returns the bytes so far. */
function collector(entry: Entry, isEvents: boolean, length: number): (chunk: Chunk) => number {
  const decoder = new TextDecoder();
  const note = messagesOf(entry);
  let text = "";
  let bytes = 0;
  let received = entry.received;
  return ({ done, value }) => {
    bytes += value?.byteLength ?? 0;
    const hasRoom = isEvents || text.length <= MaxBodyLength;
    if (hasRoom) text += decoder.decode(value, { stream: !done });
    if (isEvents) {
      const events = text.split(/\r?\n\r?\n/);
      text = done ? "" : (events.pop() as string);
      // An endless event is shown as far as it has come, and the rest would lack the names of its secrets.
      if (text.length > READ_AHEAD) text = text.slice(0, MaxMessageLength + 1) + text.slice(-3);
      for (const event of events) if (event) note("message", event);
    } else {
      received = hasRoom ? textBody(text, bytes) : received;
      received = { ...received, bytes: length || bytes, partial: !done && !length };
    }
    advance(entry, { received, open: !done });
    return bytes;
  };
}

export async function watchResponse(entry: Entry, response: Response, signal?: AbortSignal | null): Promise<void> {
  const { headers } = response;
  const type = headers.get("content-type") ?? "";
  // With an encoding, the length is not that of the body.
  const length = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
  if (!response.body) return update(entry, { open: false, received: { unread: !response.status } });
  if (/^(image\/(?!svg)|audio|video|font)|wasm|zip|pdf/.test(type)) {
    return update(entry, { open: false, received: { binary: true, bytes: length } });
  }
  const isEvents = type.includes("event-stream");
  let reader = isEvents ? undefined : response.clone().body?.getReader();
  const release = () => {
    reader?.cancel().catch(() => {});
    reader = undefined;
  };
  const { body } = response;
  const tap = { entry, signal, isEvents, taken: release, hear: collector(entry, isEvents, length) };
  taps.set(response, tap).set(body, tap);
  const hear = collector(entry, false, length);
  try {
    while (reader) {
      const chunk: Chunk = await read.call(reader);
      if (!reader) return;
      if (chunk.done) taps.delete(body); // All is known, whatever the page does with its copy.
      if (hear(chunk) > READ_AHEAD || chunk.done) {
        release();
        update(entry, { open: false });
      }
    }
  } catch {
    broken(tap);
  }
}
