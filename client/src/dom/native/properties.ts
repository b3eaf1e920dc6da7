// A form's fields and a document's named elements hide its properties, and a page's globals replace its window's.
// https://html.spec.whatwg.org/multipage/forms.html#dom-form-nameditem
import { descriptorIn } from "./blank-frame";
import { getPrototypeOf, type Members, ownValue } from "./recognize";
import { isWindowGetter, nativeGlobal, readWindowGetter, savedGlobal, toStringTag } from "./saved";

/** The tag is kept under a symbol, which no element can be named. */
export const hasNamedElements = (tag: unknown) => tag === "HTMLFormElement" || tag === "HTMLDocument";

const reflect: typeof Reflect = savedGlobal("Reflect");

interface Target {
  object: Members;
}

const throughPrototype = {
  __proto__: null,
  get: ({ object }: Target, key: string) =>
    key === "location" ? object.location : reflect.get(getPrototypeOf(object), key, object),
  has: ({ object }: Target, key: string) => key in getPrototypeOf(object),
  set: ({ object }: Target, key: string, value: unknown) => reflect.set(getPrototypeOf(object), key, value, object),
};

/** The journal follows the page's traffic through whatever the page has put in the place of these. */
const NETWORK_CLASS = /^(EventSource|WebSocket|XMLHttpRequest)$/;

function readWindow(view: Window & Members, name: string): unknown {
  if (isWindowGetter(name)) return readWindowGetter(view, name);
  // What a window only inherits under a name is an element with that name or id.
  if (typeof name !== "string" || !/^[A-Z]/.test(name)) return descriptorIn(view, name) && view[name];
  if (NETWORK_CLASS.test(name) && typeof view[name] === "function") return view[name];
  if (view === window) return savedGlobal(name);
  const current = ownValue(view, name);
  return current === undefined ? undefined : nativeGlobal(view, name, current);
}

const throughSavedGlobals = {
  __proto__: null,
  get: ({ object }: Target, key: string) => readWindow(object as Window, key),
  has: ({ object }: Target, key: string) => key in object,
  set: ({ object }: Target, key: string, value: unknown) => reflect.set(object, key, value),
};

const NativeProxy = savedGlobal("Proxy");

/** An object whose properties are about to be used, or a stand-in for it that has only the browser's. */
export function properties(object: Members | undefined): Members | undefined {
  const tag = object?.[toStringTag];
  if (tag === undefined) return object;
  if (hasNamedElements(tag)) return new NativeProxy({ object }, throughPrototype);
  return tag === "Window" ? new NativeProxy({ object }, throughSavedGlobals) : object;
}
