// The rules of mock_network. They are in storage only between two documents, so a copied tab has none.

import { nextTask } from "../../dom/builtins";
import { inherit, keep } from "../../dom/tab-storage";
import { listenOnWindow } from "../../dom/window-listeners";
import type { View } from "../../instrument/wrap";
import type { MockRule } from "../../wire.gen";

export const mocks: { rules: MockRule[] } = { rules: [] };

export function inheritMocks(): void {
  const take = () => {
    mocks.rules = inherit("mocks") ?? [];
  };
  take();
  listenOnWindow("pageshow", (event) => event.persisted && take());
  listenOnWindow("pagehide", (event) => event.isTrusted && mocks.rules.length && keep("mocks", mocks.rules));
}

export function ruleFor(method: string, url: string): MockRule | undefined {
  const rule = mocks.rules.find(
    (rule) => url.includes(rule.url) && (!rule.method || rule.method === method.toUpperCase()),
  );
  if (rule) rule.hits++;
  return rule;
}

export function mockFlags(rule?: MockRule) {
  if (!rule) return {};
  return rule.status || rule.abort ? { mocked: true } : { delayed: true };
}

/** Calls back in a later task, unless the function that it returns is called first. */
export type Wait = (ms: number | undefined, then: () => void) => () => void;

/** Takes the timers as we have wrapped them, which an action runs early in a hidden tab, before the page can fake them. */
export function createWait({ setTimeout, clearTimeout }: View): Wait {
  return (ms, then) => {
    let wanted = true;
    const timer = ms ? setTimeout(then, ms) : undefined;
    if (!ms) nextTask().then(() => wanted && then());
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  };
}

/** What a mocked response or XMLHttpRequest says in place of its own properties. */
export const overrides = new WeakMap<object, Record<string, unknown>>();

const overridable = new WeakSet<object>();

/** Makes the getters and methods of a prototype look in `overrides` first. */
export function allowOverrides(prototype: object, names: string): void {
  if (overridable.has(prototype)) return;
  overridable.add(prototype);
  for (const name of names.split(" ")) {
    const property = Object.getOwnPropertyDescriptor(prototype, name) ?? {};
    const part = property.get ? "get" : "value";
    if (!property[part]) continue; // The page has put a class of its own in the built-in's place.
    property[part] = new Proxy(property[part], {
      apply(real, self, args) {
        const own = () => Reflect.apply(real, self, args);
        const shown = overrides.get(self)?.[name];
        if (shown === undefined) return own();
        return typeof shown === "function" ? shown(own, ...args) : shown;
      },
    });
    Object.defineProperty(prototype, name, property);
  }
}
