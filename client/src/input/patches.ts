// What a step changes in the page's built-ins, it changes only until its result is read.
import { wrap } from "../instrument/unregistered";

const undo: (() => void)[] = [];

type Method = (...args: never[]) => unknown;

/** Replaces a method for this step. */
export function borrow<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  replacement: (self: T, args: Parameters<Extract<T[K], Method>>, original: () => unknown) => unknown,
): void {
  const original = owner?.[name];
  if (!owner || !original) return;
  // The page may keep the wrapper, or wrap it in turn: it then only forwards.
  let lent = true;
  wrap(owner, name, (forward, args, self) => (lent ? replacement(self, args, forward) : forward()));
  const wrapper = owner[name];
  undo.push(() => {
    lent = false;
    if (owner[name] === wrapper) Reflect.set(owner, name, original);
  });
}

/** Listens in the capture phase for this step. */
export function overhear(target: EventTarget, type: string, listener: (event: Event) => void): void {
  target.addEventListener(type, listener, true);
  undo.push(() => target.removeEventListener(type, listener, true));
}

export function giveBack(): void {
  while (undo[0]) undo.pop()?.();
}
