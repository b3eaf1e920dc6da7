// What a page's code asks of the browser and has answered a little later: a stored value, a hash, an image.
import { expect, finish, follow, HINT_MS, type Started, start, started, until } from "./cause";
import { type View, wrap, wrapClass, wrapSetter } from "./unregistered";

type Methods = Record<string, (...args: unknown[]) => never>;

/** Methods that answer with a promise, by their class. */
const PROMISES = {
  Blob: "arrayBuffer bytes text",
  Cache: "add addAll delete keys match matchAll put",
  CacheStorage: "delete has keys match open",
  HTMLImageElement: "decode",
  Scheduler: "postTask yield",
  SubtleCrypto: "decrypt deriveBits deriveKey digest encrypt exportKey generateKey importKey sign verify",
  Window: "createImageBitmap",
};
/** Methods that answer by calling back. */
const CALLBACKS = { Document: "startViewTransition", HTMLCanvasElement: "toBlob", LockManager: "request" };

/** Counts as work until the callback among the arguments is called. */
function untilCalled(args: unknown[], begin: () => Started | undefined): Started | undefined {
  const at = args.findIndex((arg) => typeof arg === "function");
  const callback = args[at] as Methods[string];
  const work = at < 0 ? undefined : begin();
  if (work) {
    args[at] = (...values: unknown[]) => {
      finish(work);
      return callback(...values);
    };
  }
  return work;
}

function wrapEach(
  view: View,
  table: object,
  around: (original: () => never, args: unknown[], self: never) => unknown,
): void {
  for (const [kind, names] of Object.entries(table)) {
    const owner: Methods | undefined = kind === "Window" ? view : Reflect.get(view, kind)?.prototype;
    for (const name of names.split(" ") as string[]) if (owner?.[name]) wrap(owner, name, around as never);
  }
}

export function hookAnswers(view: View): void {
  wrapEach(view, PROMISES, (original) => follow(expect(), original()));
  wrapEach(view, CALLBACKS, (original, args) => {
    untilCalled(args, expect);
    return original();
  });
  const idle = new Map<unknown, Started>();
  wrapEach(view, { Window: "requestIdleCallback" }, (original, args) => {
    const work = untilCalled(args, () => start("task"));
    const id = original();
    for (const [old, earlier] of idle) if (!started.has(earlier)) idle.delete(old);
    if (work) idle.set(id, work);
    return id;
  });
  wrapEach(view, { Window: "cancelIdleCallback" }, (original, [id]) => {
    started.delete(idle.get(id) as Started);
    original();
  });
  wrapEach(view, { FileReader: "readAsArrayBuffer readAsDataURL readAsText" }, (original, _args, reader) => {
    original();
    until(expect(), reader, "load", "error", "abort");
  });
  // A worker or a server need not answer at all.
  wrapEach(view, { WebSocket: "send", Worker: "postMessage" }, (original, _args, self) => {
    original();
    until(expect(HINT_MS), self, "message");
  });
  wrapEach(view, { IDBDatabase: "transaction", IDBFactory: "open deleteDatabase" }, (original) => {
    const made = original();
    until(expect(HINT_MS), made, ...("mode" in made ? ["complete", "abort"] : ["success", "error"]));
    return made;
  });
  for (const name of ["EventSource", "WebSocket"] as const) {
    if (!view[name]) continue; // A page may remove one, to force a polyfill.
    wrapClass(view, name, (original) => {
      const made = original();
      until(expect(HINT_MS), made, name === "WebSocket" ? "open" : "message", "error");
      return made;
    });
  }
  // An image outside the page is loaded for the sake of its load handler.
  wrapSetter(view.HTMLImageElement.prototype, "src", (original, image) => {
    original();
    queueMicrotask(
      () => image.isConnected || image.complete || image.loading === "lazy" || until(expect(), image, "load", "error"),
    );
  });
}
