// What an action's input leaves behind that no mutation shows: a scrolled page, a link whose route is still loading.
import { now } from "../page/builtins";
import type { Work } from "../wire.gen";

/** How long a router may take to import the code of a route. */
const ROUTE_MS = 1000;

export class Aftermath {
  /** Taken at the press, since bringing its target into view is no effect. */
  #scrollAtPress: string | undefined;
  #linkClick: { event: Event; until: number } | undefined;

  /** Runs a step's input and takes note of its events. */
  async during<Result>(input: () => Promise<Result>): Promise<Result> {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    this.#linkClick = undefined;
    addEventListener("pointerdown", () => (this.#scrollAtPress = scrollPlace()), options);
    addEventListener("click", (event) => this.#noteLink(event), options);
    try {
      return await input();
    } finally {
      listening.abort();
    }
  }

  #noteLink(event: Event): void {
    const link = (event.composedPath() as Partial<HTMLAnchorElement>[]).find((node) =>
      node.matches?.("a[href]:not([href^='#'],[href^='javascript:']),a[href^='#/']"),
    );
    if (link && link.href !== location.href) this.#linkClick = { event, until: now() + ROUTE_MS };
  }

  /** A router that took a link's click and has shown nothing yet is likely waiting for an import(), which nothing can see. */
  awaitedRoute(): Work[] {
    const dueMs = this.#linkClick?.event.defaultPrevented ? this.#linkClick.until - now() : 0;
    return dueMs > 0 ? [{ kind: "hint", dueMs, depth: 1 }] : [];
  }

  /** Where the page scrolled to, if it did. */
  scrolledTo(): string {
    return this.#scrollAtPress && this.#scrollAtPress !== scrollPlace() ? scrollPlace() : "";
  }
}

const scrollPlace = () => `x=${Math.round(scrollX)} y=${Math.round(scrollY)}`;
