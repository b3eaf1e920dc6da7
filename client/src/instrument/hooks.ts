// Where a page's code hands work to the browser, so that an action can tell when its own has ended.

import { captureDialogs } from "../action/dialogs";
import { nextTask } from "../dom/builtins";
import { captureRequests } from "../journal/network/instrument";
import { hookAnswers } from "./async-calls";
import { expect, finish, follow, HINT_MS, noteTask, type Started, start, started, until } from "./cause";
import { captureListeners } from "./click-listeners";
import { captureClosers } from "./close-watchers";
import { captureObservers } from "./observers";
import { captureTimers } from "./timers";
import { type View, wrap, wrapClass } from "./unregistered";

// A frame's window object stays the same across its loads; its built-ins do not.
const hookedEarly = new WeakSet<object>();
const hooked = new WeakSet<object>();

/** Schedulers queue their tasks on a channel, and WebKit keeps no order between one channel and another. */
interface Channel {
  posted?: Started;
}
const channels = new WeakMap<MessagePort, Channel>();

const isFirstTime = (seen: WeakSet<object>, view: View) => !seen.has(view.Node) && seen.add(view.Node);

/** Hooks the globals that a page's code may save when it loads. */
export function hookGlobals(view: View): void {
  if (!isFirstTime(hookedEarly, view)) return;
  captureTimers(view);
  captureObservers(view);
  captureListeners(view);
  captureRequests(view);
  captureDialogs(view);
  captureClosers(view);
  wrapClass(view, "MessageChannel", (original) => {
    const made = original();
    const channel: Channel = {};
    for (const port of [made.port1, made.port2]) {
      channels.set(port, channel);
      port.addEventListener("message", () => finish(channel.posted));
    }
    return made;
  });
}

export function expectNavigation(view: View, withinMs = HINT_MS): Started | undefined {
  const work = expect(withinMs);
  until(work, view, "popstate", "hashchange", "beforeunload", "pagehide");
  return work;
}

/** Hooks all the rest, which can wait for the first action. */
export function hookAll(view: View): void {
  hookGlobals(view);
  if (!isFirstTime(hooked, view)) return;
  hookAnswers(view);
  view.addEventListener("message", noteTask, true);
  wrap(view.MessagePort.prototype, "postMessage", (original, _args, port) => {
    const channel = channels.get(port);
    if (channel) {
      started.delete(channel.posted as Started);
      channel.posted = start("task");
    }
    noteTask();
    return original();
  });
  for (const name of ["json", "text", "blob", "arrayBuffer", "formData", "bytes"] as const) {
    if (!(name in view.Response.prototype)) continue;
    wrap(view.Response.prototype, name, (original) =>
      follow<unknown>(start("request", "a response's body"), original()),
    );
  }
  wrap(view.ReadableStreamDefaultReader.prototype, "read", (original) =>
    follow(start("request", "a stream"), original()),
  );
  for (const name of ["back", "forward", "go"] as const) {
    wrap(view.History.prototype, name, (original) => {
      expectNavigation(view);
      return original();
    });
  }
  let { hash } = view.location;
  view.addEventListener("popstate", () => {
    if (hash !== view.location.hash) until(expect(HINT_MS), view, "hashchange");
    hash = view.location.hash;
  });
  const frame = view !== window && view.frameElement;
  if (frame) view.addEventListener("beforeunload", () => until(expect(), frame, "load"));
  // Only Chromium begins to navigate within the click itself.
  for (const type of ["click", "submit"]) view.addEventListener(type, (event) => foreseeNavigation(view, event), true);
}

function foreseeNavigation(view: View, event: Event): void {
  const leads = (node: Partial<Element>) =>
    node.matches?.(
      event.type === "click"
        ? "a[href]:not([href^='#'],[href^='javascript:'],[href^='mailto:'],[href^='tel:'],[download],[target=_blank])"
        : "form:not([method=dialog],[target=_blank])",
    );
  if (!(event.composedPath() as Partial<Element>[]).some(leads)) return;
  const work = expectNavigation(view);
  nextTask().then(() => event.defaultPrevented && finish(work));
}

/** Waits for a script, a style sheet or a frame that the action added or pointed elsewhere: a lazily loaded route, say. */
export function followLoad(element: Element): void {
  if (!element.matches("script[src]:not([nomodule]),link[rel=stylesheet],link[rel=modulepreload],iframe[src]")) return;
  until(expect(), element, "load", "error");
}
