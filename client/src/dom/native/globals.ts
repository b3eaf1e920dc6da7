import { safeJson } from "./json";
import { create, defineProperty, type Members } from "./recognize";
import { isWindowGetter, readWindowGetter, savedGlobal, usedGlobals } from "./saved";

/** What each free global of our code stands for. */
export const globals: Members = create(null);

function resolve(name: string): unknown {
  const value = savedGlobal(name);
  if (name === "JSON") return safeJson(value);
  const isWindowMethod = typeof value === "function" && /^[a-z]/.test(name);
  return isWindowMethod ? (...args: unknown[]) => value.apply(window, args) : value;
}

function define(name: string, descriptor: PropertyDescriptor): void {
  defineProperty(globals, name, { __proto__: null, configurable: true, ...descriptor } as PropertyDescriptor);
}

for (const name of usedGlobals) {
  // Resolved at its first use, which keeps the start quick and opens no frame for a global that is never needed.
  const resolveOnce = () => {
    define(name, { value: resolve(name) });
    return globals[name];
  };
  define(name, { get: isWindowGetter(name) ? () => readWindowGetter(window, name) : resolveOnce });
}
