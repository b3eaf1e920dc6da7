// Follows the ways in which a page reads a fetched body.

import type { PermanentName } from "../../instrument/registry";
import { type View, wrap } from "../../instrument/wrap";
import { advance, logProblem, update } from "./exchange";
import { broken, type Chunk, read, type Tap, taps } from "./responses";

/** Hands on a read, having recorded how it went. */
const overhear = (tap: Tap, reading: Promise<Chunk>) =>
  reading.then(
    (chunk) => {
      tap.hear(chunk);
      return chunk;
    },
    (error) => {
      broken(tap);
      throw error;
    },
  );

function giveUp(tap: Tap): void {
  tap.taken();
  update(tap.entry, { open: false, received: { unread: true } });
}

/** A pipe reads where no script sees it, so it is fed from a stream that takes a chunk only when the pipe asks for one. */
function pipeByRelay(view: View, source: ReadableStream, tap: Tap, pipe: (from: ReadableStream) => unknown): unknown {
  let fail: (error: unknown) => void;
  const relay = new view.ReadableStream(
    {
      start(controller) {
        fail = (error) => controller.error(error);
      },
      async pull(controller) {
        const { done, value } = await overhear(tap, read.call(reader));
        if (!done) return controller.enqueue(value);
        reader.releaseLock();
        controller.close();
      },
      cancel: (reason) => reader.cancel(reason).finally(() => reader.releaseLock()),
    },
    { highWaterMark: 0 },
  );
  const result = pipe(relay);
  const reader = source.getReader();
  // An abort must also end a pipe that is not reading.
  reader.closed.catch((error) => {
    broken(tap);
    fail(error);
  });
  return result;
}

export function tapStreams(view: View): void {
  type Methods = Record<string | symbol, () => object>;
  const around = (
    owner: object,
    names: PermanentName[],
    tapped: (tap: Tap, result: never, self: object) => unknown,
  ) => {
    for (const name of names) {
      wrap(owner as Methods, name, (original, _args, self) => {
        const tap = taps.get(self);
        const result = original();
        return (tap && tapped(tap, result as never, self)) ?? result;
      });
    }
  };
  const stream = view.ReadableStream.prototype;
  const reader = view.ReadableStreamDefaultReader.prototype;
  const iterator = Object.getPrototypeOf((new view.ReadableStream() as unknown as Methods).values?.() ?? {});
  around(
    stream,
    ["ReadableStream.getReader", "ReadableStream.values", "ReadableStream.@@asyncIterator"],
    (tap, made: object) => {
      tap.taken();
      taps.set(made, tap);
    },
  );
  around(stream, ["ReadableStream.tee"], giveUp);
  for (const name of ["pipeThrough", "pipeTo"] as const) {
    wrap(stream, `ReadableStream.${name}`, (original, args, source) => {
      const tap = source.locked ? undefined : taps.get(source);
      // With preventCancel the page means to use the stream again, which a relay would keep locked.
      if (tap && !args[1]?.preventCancel)
        return pipeByRelay(view, source, tap, (from) => Reflect.apply(from[name], from, args));
      if (tap) giveUp(tap);
      return original();
    });
  }
  // An event stream has no clone of ours. Cloning gives it a new stream, and text reads it all at once.
  around(view.Response.prototype, ["Response.clone"], (tap, _copy, response) => {
    if (tap.isEvents) taps.set((response as Response).body as object, tap);
  });
  around(view.Response.prototype, ["Response.text"], (tap, reading: Promise<string>) => {
    if (!tap.isEvents) return;
    const all = reading.then((text) => ({ done: true as const, value: new TextEncoder().encode(text) }));
    return overhear(tap, all).then(() => reading);
  });
  // Chromium tells a page nothing of this rejection when it goes unhandled.
  around(view.Response.prototype, ["Response.json"], ({ entry }, reading: Promise<unknown>) => {
    reading.catch(
      (error) => error?.name === "SyntaxError" && logProblem(entry, "was read as JSON, and is not", "warn"),
    );
    return reading.then();
  });
  // WebKit turns an abort into a TypeError once a response has been cloned.
  around(
    view.Response.prototype,
    (["json", "text", "blob", "arrayBuffer", "bytes", "formData"] as const).map((name) => `Response.${name}` as const),
    ({ signal }, reading: Promise<unknown>) =>
      signal &&
      reading.catch((error) => {
        throw error?.name === "TypeError" && /^AbortError/.test(error.message) ? signal.reason : error;
      }),
  );
  for (const owner of [stream, reader, iterator, view.ReadableStreamBYOBReader?.prototype ?? {}]) {
    around(owner, ["ReadableStream.cancel", "ReadableStreamAsyncIterator.return"], (tap) => {
      tap.taken();
      if (tap.entry.open) advance(tap.entry, { open: false, error: "abort" });
    });
    around(owner, ["ReadableStreamDefaultReader.read", "ReadableStreamAsyncIterator.next"], overhear);
  }
}
