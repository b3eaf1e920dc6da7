import { fromBlankFrame } from "./blank-frame";
import { hasNamedElements, properties } from "./properties";
import {
  classOf,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isNative,
  keptByZone,
  type Members,
  ownValue,
} from "./recognize";
import { savedGlobal, toStringTag } from "./saved";

type Method = (...args: unknown[]) => unknown;

/** Each method that has been called, and the one to call in its place: usually itself. */
const methodToCall: WeakMap<Method, Method> = new (savedGlobal("WeakMap"))();
// Own properties, which a later change to WeakMap.prototype does not reach.
const { get, set } = methodToCall;
methodToCall.get = get;
methodToCall.set = set;

/** If the owner is a built-in prototype, class, namespace or window: its method as a blank frame has it. */
function freshMethod(owner: Members, name: string): unknown {
  const builtInClass = classOf(owner);
  if (builtInClass) return ownValue(fromBlankFrame(builtInClass.name)?.value?.prototype ?? {}, name);
  if (owner[toStringTag] === "Window") return fromBlankFrame(name)?.value;
  const globalName = typeof owner === "function" ? ownValue(owner, "name") : ownValue(owner, toStringTag);
  // A removed frame's console prints nothing.
  if (!globalName || globalName === "console" || savedGlobal(globalName) !== owner) return;
  return fromBlankFrame(globalName)?.value?.[name];
}

/** The browser's own method, where the page has replaced it on a built-in. An override in a subclass or an instance stands. */
function nativeMethod(start: Members, name: string): Method | undefined {
  for (let owner = start; owner !== null; owner = getPrototypeOf(owner)) {
    if (!getOwnPropertyDescriptor(owner, name)) continue;
    const original = [ownValue(owner, name), keptByZone(owner, name)];
    for (const candidate of original) if (isNative(candidate, name)) return candidate;
    const fresh = freshMethod(owner, name);
    if (fresh || !classOf(owner)) return fresh as Method | undefined;
  }
}

const arrayPrototype = getPrototypeOf([]);

function standIn(receiver: Members, name: string, wanted: Method): Members {
  const holder: Members = {
    [name](...args: unknown[]) {
      return wanted.apply(this === holder ? receiver : this, args);
    },
  };
  return holder;
}

function withNativeMethod(receiver: Members, name: string): Members {
  const owner = hasNamedElements(receiver[toStringTag]) ? getPrototypeOf(receiver) : receiver;
  const found = owner[name];
  const isHiddenByVariable = typeof found !== "function" && owner[toStringTag] === "Window" && savedGlobal(name)?.apply;
  if (isHiddenByVariable) return standIn(receiver, name, savedGlobal(name));
  // It may be an element named "matches", where `target.matches?.()` expects nothing.
  if (typeof found !== "function") return properties(receiver) as Members;
  // A page may put one function in the place of several methods.
  const known = methodToCall.get(found);
  const wanted = known?.name === name ? known : (nativeMethod(owner, name) ?? found);
  methodToCall.set(found, wanted);
  return wanted === receiver[name] ? receiver : standIn(receiver, name, wanted);
}

/** Prototype.js deletes `entries` from arrays. */
function withDeletedMethod(receiver: Members, name: string): Members {
  const deleted = getPrototypeOf(receiver) === arrayPrototype && freshMethod(arrayPrototype, name);
  return deleted ? standIn(receiver, name, deleted as Method) : receiver;
}

/** The receiver of a method call, or a stand-in for it where the page has replaced or hidden that method. */
export function method(receiver: Members, name: string): Members {
  if (receiver === undefined || receiver === null) return receiver;
  const found = receiver[name];
  if (found === undefined) return withDeletedMethod(receiver, name);
  return methodToCall.get(found) === found ? receiver : withNativeMethod(receiver, name);
}
