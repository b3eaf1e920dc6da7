// A hidden tab gets no animation frames, and its timers once a second at best. So the page's callbacks are kept here
// as well as with the browser, and an action runs those that are due. Whichever comes first cancels the other.
import { now } from "../dom/builtins";
import { finish, type Started, standAside, start, started } from "./cause";
import { type View, wrap } from "./unregistered";

export interface Callback {
  isFrame?: boolean;
  due: number;
  work?: Started;
  /** Runs it ahead of the browser. */
  hasten(): void;
}

const waiting = new Set<Map<number, Callback>>();

/** The callbacks that the page is waiting for, the earliest first. */
export function callbacks(wanted: (callback: Callback) => unknown): (() => void)[] {
  const found = [...waiting].flatMap((byId) =>
    [...byId].filter(([, c]) => wanted(c)).map(([id, c]) => ({ byId, id, c })),
  );
  // One callback may cancel the next.
  return found
    .sort((a, b) => a.c.due - b.c.due)
    .map(
      ({ byId, id, c }) =>
        () =>
          byId.get(id) === c && c.hasten(),
    );
}

function enter(work: Started | undefined): boolean {
  const isAction = finish(work);
  if (!isAction) standAside();
  return isAction;
}

function guarded(view: View, run: () => void): void {
  try {
    run();
  } catch (error) {
    view.reportError(error);
  }
}

export function captureTimers(view: View): void {
  const timers = new Map<number, Callback>();
  const frames = new Map<number, Callback>();
  const { clearTimeout, cancelAnimationFrame } = view;
  waiting.add(timers).add(frames);
  if (view !== window) view.addEventListener("pagehide", () => waiting.delete(timers) && waiting.delete(frames));

  for (const name of ["setTimeout", "setInterval"] as const) {
    const repeats = name === "setInterval";
    wrap(view, name, (original, args) => {
      const [handler, delay, ...values] = args as unknown[];
      if (typeof handler !== "function") return original();
      const wait = Math.max(Number(delay) | 0, 0);
      let hastened = false;
      const fire = () => {
        timer.due = now() + wait;
        if (!repeats) timers.delete(id);
        if (enter(timer.work) && repeats) timer.work = start("interval", undefined, wait);
        Reflect.apply(handler, view, values);
      };
      // An interval goes on with the browser, which must not add a tick to those that were hastened.
      args[0] = () => {
        if (!hastened || now() >= timer.due) fire();
        hastened = false;
      };
      const id = original() as number;
      const timer: Callback = {
        due: now() + wait,
        work: start(repeats ? "interval" : "timer", undefined, wait),
        hasten() {
          hastened = true;
          if (!repeats) clearTimeout(id);
          guarded(view, fire);
        },
      };
      timers.set(id, timer);
      return id;
    });
  }

  wrap(view, "requestAnimationFrame", (original, args) => {
    const [handler] = args;
    if (typeof handler !== "function") return original();
    const work = start("frame");
    const fire = (time: number) => {
      frames.delete(id);
      enter(work);
      handler(time);
    };
    args[0] = fire;
    const id = original();
    const hasten = () => {
      cancelAnimationFrame(id);
      guarded(view, () => fire(view.performance.now()));
    };
    frames.set(id, { isFrame: true, due: 0, work, hasten });
    return id;
  });

  for (const name of ["clearTimeout", "clearInterval", "cancelAnimationFrame"] as const) {
    const byId = name === "cancelAnimationFrame" ? frames : timers;
    wrap(view, name, (original, [id]) => {
      started.delete(byId.get(Number(id))?.work as Started);
      byId.delete(Number(id));
      return original();
    });
  }
}
