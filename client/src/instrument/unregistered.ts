type Method = (...args: never[]) => unknown;
type MethodOf<Owner, Name extends keyof Owner> = Extract<Owner[Name], Method>;

/**
 * Wraps a built-in method for good. The wrapper keeps the method's name, length and native look.
 * `original` runs the method with `args` as they are then, so a wrapper may change them first.
 */
export function wrap<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  around: (
    original: () => ReturnType<MethodOf<Owner, Name>>,
    args: Parameters<MethodOf<Owner, Name>>,
    self: Owner,
  ) => unknown,
): void {
  const wrapper = new Proxy(owner[name] as Method, {
    apply: (method, self, args) => around(() => Reflect.apply(method, self, args), args as never, self),
  });
  Reflect.set(owner, name, wrapper);
}

/** As wrap, for only seeing the arguments. It adds one frame to the stack and not three, which the console records. */
export function tap<Owner extends object>(owner: Owner, name: keyof Owner, see: (args: unknown[]) => void): void {
  const apply = (method: Method, self: unknown, args: unknown[]) => {
    see(args);
    return Reflect.apply(method, self, args);
  };
  Reflect.set(owner, name, new Proxy(owner[name] as Method, { apply }));
}

/** Wraps a built-in property's setter for good, as wrap does a method. */
export function wrapSetter<Owner>(
  owner: Owner,
  name: keyof Owner,
  around: (original: () => void, self: Owner) => void,
): void {
  const descriptor = Object.getOwnPropertyDescriptor(owner, name) as { set(to: unknown): void };
  wrap(descriptor, "set", (original, _args, self) => around(original, self as Owner));
  Reflect.defineProperty(owner as object, name, descriptor);
}

/** Wraps a built-in class for good, as wrap does a method. */
export function wrapClass<Name extends keyof View>(
  view: View,
  name: Name,
  around: (original: () => InstanceType<View[Name]>, args: unknown[]) => object,
): void {
  const wrapper = new Proxy(view[name], {
    construct: (real, args, subclass) => around(() => Reflect.construct(real, args, subclass), args),
  });
  wrapper.prototype.constructor = view[name] = wrapper;
}

/** A window of this page: its own, or a same-origin frame's. */
export type View = Window & typeof globalThis;
