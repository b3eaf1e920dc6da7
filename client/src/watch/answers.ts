// What a page's code asks of the browser and has answered a little later: a stored value, a hash, an image.
import { finish, follow, type Started, start } from "../page/cause";
import { type View, wrap, wrapClass, wrapSetter } from "../page/wrap";

/** How long an answer on a socket, or a navigation after a click, may take to begin. */
export const HINT_MS = 300;
/** How long something that is sure to end, such as a script's load, is waited for. */
const LOAD_MS = 1000;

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
/** Methods that answer by calling their first argument. */
const CALLBACKS = { Document: "startViewTransition", HTMLCanvasElement: "toBlob", Window: "requestIdleCallback" };

export const expect = (withinMs = LOAD_MS) => start("hint", undefined, withinMs);

/** Counts as work until one of the events comes. */
export function until(work: Started | undefined, target: EventTarget, ...types: string[]): void {
  if (work) for (const type of types) target.addEventListener(type, () => finish(work), { once: true, capture: true });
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
    const [callback] = args;
    const work = typeof callback === "function" && expect(HINT_MS);
    if (work) {
      args[0] = (...values: unknown[]) => {
        finish(work);
        return callback(...values);
      };
    }
    return original();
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
