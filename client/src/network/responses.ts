// Reads a fetched body without getting in the page's way.
//
// The page may never read a body, so we read the start of a clone. But a live clone keeps the page from cancelling
// the download and from slowing it. So once the page takes the stream itself, we drop ours and watch its reads.
import { type View, wrap } from "../page/wrap";
import { MaxBodyLength, MaxMessageLength } from "../wire.gen";
import { textBody } from "./bodies";
import { advance, complain, messagesOf, update } from "./exchange";
import type { Entry } from "./log";

/** How far a clone is read to learn its size. Browsers read further ahead by themselves. */
const READ_AHEAD = 256_000;

// Saved, so that our reads are not taken for an action's.
const { read } = ReadableStreamDefaultReader.prototype;

type Chunk = ReadableStreamReadResult<unknown>;

interface Tap {
  entry: Entry;
  signal?: AbortSignal | null;
  /** The page has taken the stream. */
  taken(): void;
  hear(chunk: Chunk): void;
}

/** By a response, by its stream, and by the readers and streams that the page makes of it. */
const taps = new WeakMap<object, Tap>();

export const errorOf = (signal?: AbortSignal | null) =>
  signal?.aborted ? (signal.reason?.name === "TimeoutError" ? "timeout" : "abort") : "failed";

const broken = ({ entry, signal }: Tap) => advance(entry, { open: false, error: errorOf(signal) });

/** Returns a function that records a body chunk by chunk, and returns the bytes so far. */
function collector(entry: Entry, isEvents: boolean, length: number): (chunk: Chunk) => number {
  const decoder = new TextDecoder();
  const note = messagesOf(entry);
  let text = "";
  let bytes = 0;
  let received = entry.received;
  return ({ done, value = "" }) => {
    const isBytes = ArrayBuffer.isView(value);
    // A stream that the page has parsed into objects has no text to show.
    if (!isBytes && typeof value !== "string") received = { unread: true };
    else {
      bytes += isBytes ? value.byteLength : value.length;
      const hasRoom = isEvents || text.length <= MaxBodyLength;
      if (hasRoom) text += isBytes ? decoder.decode(value, { stream: true }) : value;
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
  const tap = { entry, signal, taken: release, hear: collector(entry, isEvents, length) };
  taps.set(response, tap).set(response.body, tap);
  const hear = collector(entry, false, length);
  try {
    while (reader) {
      const chunk: Chunk = await read.call(reader);
      if (!reader) return;
      if (hear(chunk) > READ_AHEAD || chunk.done) {
        release();
        update(entry, { open: false });
      }
    }
  } catch {
    broken(tap);
  }
}

export function tapStreams(view: View): void {
  type Methods = Record<string | symbol, () => object>;
  const around = (owner: object, names: (string | symbol)[], tapped: (tap: Tap, result: never) => unknown) => {
    for (const name of names) {
      if (!(name in owner)) continue;
      wrap(owner as Methods, name, (original, _args, self) => {
        const tap = taps.get(self);
        const result = original();
        return (tap && tapped(tap, result as never)) ?? result;
      });
    }
  };
  const stream = view.ReadableStream.prototype;
  const reader = view.ReadableStreamDefaultReader.prototype;
  const iterator = Object.getPrototypeOf((new view.ReadableStream() as unknown as Methods).values?.() ?? {});
  around(stream, ["getReader", "pipeThrough", "values", Symbol.asyncIterator], (tap, made: object) => {
    tap.taken();
    taps.set(made, tap);
  });
  around(stream, ["pipeTo", "tee"], (tap) => {
    tap.taken();
    update(tap.entry, { open: false, received: { unread: true } });
  });
  // Chromium tells a page nothing of this rejection when it goes unhandled.
  around(view.Response.prototype, ["json"], ({ entry }, reading: Promise<unknown>) => {
    reading.catch((error) => error?.name === "SyntaxError" && complain(entry, "was read as JSON, and is not", "warn"));
    return reading.then();
  });
  // WebKit turns an abort into a TypeError once a response has been cloned.
  around(
    view.Response.prototype,
    ["json", "text", "blob", "arrayBuffer", "bytes", "formData"],
    ({ signal }, reading: Promise<unknown>) =>
      signal &&
      reading.catch((error) => {
        throw error?.name === "TypeError" && /^AbortError/.test(error.message) ? signal.reason : error;
      }),
  );
  for (const owner of [stream, reader, iterator]) {
    around(owner, ["cancel", "return"], (tap) => {
      tap.taken();
      if (tap.entry.open) advance(tap.entry, { open: false, error: "abort" });
    });
    around(owner, ["read", "next"], (tap, reading: Promise<Chunk>) =>
      reading.then(
        (chunk) => {
          tap.hear(chunk);
          return chunk;
        },
        (error) => {
          broken(tap);
          throw error;
        },
      ),
    );
  }
}
