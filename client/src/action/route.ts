// A router that has taken a link's click, and shows nothing yet, is likely waiting for an import(). No hook can see one.
import { now } from "../dom/builtins";
import type { Work } from "../wire.gen";

const ROUTE_MS = 1000;
const ROUTE_LINK = "a[href]:not([href^='#'],[href^='javascript:']),a[href^='#/']";

export interface LinkClick {
  event: Event;
  until: number;
}

export function linkClickOf(event: Event): LinkClick | undefined {
  const link = (event.composedPath() as Partial<HTMLAnchorElement>[]).find((node) => node.matches?.(ROUTE_LINK));
  return link && link.href !== location.href ? { event, until: now() + ROUTE_MS } : undefined;
}

export function routeWork(click: LinkClick | undefined): Work | undefined {
  const dueMs = click?.event.defaultPrevented ? click.until - now() : 0;
  return dueMs > 0 ? { kind: "hint", dueMs, depth: 1 } : undefined;
}
