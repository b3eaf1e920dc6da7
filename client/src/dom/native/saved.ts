// The globals that our code uses, as the browser made them.
import { descriptorIn, fromBlankFrame, fromLastingFrame } from "./blank-frame";
import { classOf, create, isNative, keptByZone, type Members, ownValue } from "./recognize";

/** The build fills these in. */
declare const USED_GLOBALS: string[];
declare const WINDOW_GETTERS: string[];

export const usedGlobals = USED_GLOBALS;

const getterNames: Record<string, boolean> = create(null);
for (const name of WINDOW_GETTERS) getterNames[name] = true;

/** Whether a global is one like innerWidth or history, whose value a getter of the window gives. */
export const isWindowGetter = (name: string) => name in getterNames;

/** These cost the browser time to make, and work as well from a blank frame if the page replaces them later. */
const SAVED_AT_FIRST_USE =
  /^(CSS\w+Rule|DOM(Exception|Matrix|Rect\w*)|\w+Event|Headers|Intl|NodeFilter|StaticRange|Text\w+coder|Touch|URLSearchParams)$/;

/** Taken before the page's later scripts can replace them, and before we wrap any. */
const atLoad: Record<string, PropertyDescriptor | undefined> = create(null);
for (const name of usedGlobals) {
  if (!SAVED_AT_FIRST_USE.test(name)) atLoad[name] = descriptorIn(window, name);
}

const descriptorOf = (name: string) => (name in atLoad ? atLoad[name] : descriptorIn(window, name));

const NAMESPACE = /^(CSS|Intl|JSON|Math|Reflect|console)$/;
const NEEDS_ITS_FRAME =
  /Observer$|^(Abort\w+|Blob|DataTransfer|DOMParser|File|FileReader|FontFace|Image|MessageChannel|OffscreenCanvas|ReadableStream|Request|Response|WebSocket)$/;

function isNativeGlobal(value: unknown, name: string): boolean {
  return NAMESPACE.test(name) ? {}.toString.call(value) === `[object ${name}]` : isNative(value, name);
}

/** The built-in that a window had under this name, given what it has now. */
export function nativeGlobal(view: Window, name: string, current: Members | undefined) {
  if (isNativeGlobal(current, name)) return current;
  // A removed frame's URL makes no object URLs, but every engine has a second name for the page's own.
  const kept = name === "URL" ? ownValue(view, "webkitURL") : keptByZone(view, name);
  if (isNative(kept, name)) return kept;
  // A replacement often shares the real prototype, as Prototype.js's Element does.
  const replaced = classOf(current?.prototype);
  if (replaced?.name === name) return replaced;
  if (name === "eval") return undefined; // A frame's eval would run the code in that frame.
  const fresh = fromBlankFrame(name)?.value;
  if (!fresh || !NEEDS_ITS_FRAME.test(name)) return fresh ?? current;
  const construct = (_class: unknown, args: unknown[]) => new (fromLastingFrame(name))(...args);
  return new (savedGlobal("Proxy"))(fresh, { __proto__: null, construct });
}

const values: Members = create(null);
// Syntax leads to this page's own classes, whatever their names now stand for.
values.Array = [].constructor;
values.Object = {}.constructor;
values.Promise = (async () => {})().constructor;

/** A function, a class or a namespace. Undefined if the browser lacks it. */
export function savedGlobal(name: string) {
  if (!(name in values)) {
    const descriptor = descriptorOf(name);
    values[name] = descriptor && nativeGlobal(window, name, descriptor.value);
  }
  return values[name];
}

const getters: Record<string, (() => unknown) | undefined> = create(null);

/** What the browser's own getter gives for a window, even after `var innerWidth = 5`. */
export function readWindowGetter(view: Window, name: string): unknown {
  if (!(name in getters)) {
    const descriptor = descriptorOf(name);
    const readCurrent = function (this: Members) {
      return this[name];
    };
    getters[name] = descriptor && (descriptor.get ?? fromBlankFrame(name)?.get ?? readCurrent);
  }
  return getters[name]?.call(view);
}

export const toStringTag: symbol = savedGlobal("Symbol").toStringTag;
