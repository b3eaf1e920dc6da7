import { STAYING } from "../instrument/navigation";
import { closestInPath } from "../instrument/navigation-work";
import type { Scope } from "../instrument/scope";

const ROUTE_LINK = "a[href]:not([href^='#'],[href^='javascript:']),a[href^='#/']";

/** Notices a click on a link that a client-side router handles. It may load the route's code before it shows anything. */
export class RouteClicks {
  #click?: Event;

  constructor(scope: Scope) {
    scope.listen(window, "click", (event) => {
      const link = closestInPath(event, ROUTE_LINK) as HTMLAnchorElement | undefined;
      this.#click = link && link.href !== location.href ? event : undefined;
    });
    scope.listen(window, STAYING, () => {
      this.#click = undefined;
    });
  }

  get isTakenByRouter(): boolean {
    return !!this.#click?.defaultPrevented;
  }
}
