// The part of the badge that must be there before the page's own scripts run.

import { load } from "../link/lazy";
import { scriptUrl, tag } from "../link/session";
import { listenForGood } from "../page/lasting";
import { keep, recall } from "../page/tab";
import { INPUT_EVENTS, type LinkState, PAUSE_QUERY, ui } from "./state";

const hasBadge = top === window && (tag.dataset.badge ?? scriptUrl.searchParams.get("badge")) !== "off";

export function startUi(): void {
  if (!hasBadge) return;
  const hear = (event: Event) => ui.onInput?.(event);
  const tellPause = (event: Event) => ui.paused && event.preventDefault();
  // Listeners run in the order in which they were added, so only these can keep an event from all of the page's.
  for (const type of INPUT_EVENTS) listenForGood(type, hear, true);
  listenForGood(PAUSE_QUERY, tellPause);
  // Storage only carries the pause between documents. While one lives, its own memory counts.
  ui.paused = recall("paused");
  listenForGood("pagehide", () => keep("paused", ui.paused));
  listenForGood("pageshow", (event) => {
    if (event.isTrusted && event.persisted) ui.paused = recall("paused");
  });
  listenForGood("visibilitychange", () => showLink(ui.link), true);
}

/** Shows the link's state. The badge comes from the hub, once the page has joined and someone can see it. */
export function showLink(state?: LinkState): void {
  ui.link = state;
  ui.onLink?.();
  if (!hasBadge || state !== "connected" || document.hidden) return;
  load("badge").then(
    (badge) => badge.start(() => load("picker")),
    () => {}, // The next connection tries again.
  );
}
