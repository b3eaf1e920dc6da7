// The navigations that an action may have started, which a browser begins only in a later task.
import { nextTask } from "../dom/builtins";
import type { WorkKind } from "../wire.gen";
import { finishOnEvent, finishWork, startWork, type TrackedWork } from "./cause";
import { LEAVING, STAYING } from "./navigation";
import type { Scope } from "./scope";
import type { View } from "./wrap";

const NAVIGATES = {
  click: "a[href]:not([href^='#'],[href^='javascript:'],[href^='mailto:'],[href^='tel:'],[download],[target=_blank])",
  submit: "form:not([method=dialog],[target=_blank])",
};

export const closestInPath = (event: Event, selector: string) =>
  (event.composedPath() as Element[]).find((node) => node.nodeType === 1 && node.matches(selector));

export function expectNavigation(view: View, kind: WorkKind = "answer"): TrackedWork | undefined {
  const work = startWork(kind);
  finishOnEvent(
    work,
    view,
    "popstate",
    "hashchange",
    "pagehide",
    ...(view === window ? [LEAVING, STAYING] : ["beforeunload"]),
  );
  return work;
}

export function trackNavigations(view: View, scope: Scope): void {
  for (const name of ["back", "forward", "go"] as const) {
    scope.wrap(view.History.prototype, `History.${name}`, (original) => {
      expectNavigation(view);
      return original();
    });
  }
  let { hash } = view.location;
  scope.listen(view, "popstate", () => {
    if (hash !== view.location.hash) finishOnEvent(startWork("answer"), view, "hashchange");
    hash = view.location.hash;
  });
  const frame = view !== window && view.frameElement;
  if (frame) scope.listen(view, "beforeunload", () => finishOnEvent(startWork("callback"), frame, "load"));
  // Only Chromium begins to navigate within the click itself.
  for (const [type, selector] of Object.entries(NAVIGATES)) {
    scope.listen(view, type, async (event) => {
      if (!closestInPath(event, selector)) return;
      const work = expectNavigation(view);
      await nextTask();
      if (event.defaultPrevented) finishWork(work);
    });
  }
}
