// A wrapper is a Proxy, so it keeps the built-in's name, length and native look.
import type { PermanentName } from "./registry";

/** A window of this page: its own, or a same-origin frame's. */
export type View = Window & typeof globalThis;

type Method = (...args: never[]) => unknown;
type MemberOf<Owner, Name> = Name extends `${string}.${infer Key extends keyof Owner & string}` ? Owner[Key] : Method;
type MethodOf<Owner, Name> = Extract<MemberOf<Owner, Name>, Method>;
type InstanceOf<Name> = MemberOf<View, Name> extends new (...args: never[]) => infer Instance ? Instance : object;

/** Runs in a method's place. `original` runs the method with `args` as they are then, so they may be changed first. */
export type Around<Owner, Name> = (
  original: () => ReturnType<MethodOf<Owner, Name>>,
  args: Parameters<MethodOf<Owner, Name>>,
  self: Owner,
) => unknown;

/** The property that a name in the registry stands for. */
export function keyOf(name: string): string | symbol {
  const key = name.slice(name.indexOf(".") + 1);
  return key === "@@asyncIterator" ? Symbol.asyncIterator : key;
}

function replace(owner: object | undefined, name: PermanentName, handler: ProxyHandler<Method>): Method | undefined {
  const builtIn = owner && Reflect.get(owner, keyOf(name));
  // An engine may lack it, and a page may have removed it to force a polyfill.
  if (typeof builtIn !== "function") return;
  // Only a page's own `function fetch() {}` is not configurable. It has the built-in's name by chance.
  if (Reflect.getOwnPropertyDescriptor(owner as object, keyOf(name))?.configurable === false) return;
  const wrapper = new Proxy(builtIn, handler);
  Reflect.set(owner as object, keyOf(name), wrapper);
  return wrapper;
}

/** Wraps a built-in method for as long as the page lives. */
export function wrap<Owner extends object, Name extends PermanentName>(
  owner: Owner | undefined,
  name: Name,
  around: Around<Owner, Name>,
): void {
  replace(owner, name, {
    apply: (method, self, args) => around(() => Reflect.apply(method, self, args), args as never, self),
  });
}

/** As wrap, for only seeing the arguments. It adds one frame to the stack and not three, which the console records. */
export function observeCalls(owner: object, name: PermanentName, see: (args: unknown[]) => void): void {
  replace(owner, name, {
    apply(method, self, args) {
      see(args);
      return Reflect.apply(method, self, args);
    },
  });
}

/** Wraps a built-in class for as long as the page lives. */
export function wrapClass<Name extends PermanentName>(
  view: View,
  name: Name,
  around: (original: () => InstanceOf<Name>, args: unknown[]) => object,
): void {
  const wrapper = replace(view, name, {
    construct: (builtIn, args, subclass) => around(() => Reflect.construct(builtIn, args, subclass), args),
  });
  if (wrapper?.prototype) wrapper.prototype.constructor = wrapper;
}
