import { clearTimer, now, setTimer, stringify } from "../page/builtins";
import { listenForGood } from "../page/lasting";
import { maskUrl } from "../page/secrets";
import { wrap } from "../page/wrap";
import { isPaused, ui } from "../ui/state";
import { MaxLabel, type PageInfo } from "../wire.gen";
import { send, session } from "./session";

/** How long after a call a navigation is still looked for. A lasting listener would keep the page out of Firefox's cache. */
const LEAVING_WATCH_MS = 3000;
const LEAVING_MS = 15_000;

/** The Navigation API, where the browser has it. */
const { navigation } = window as { navigation?: EventTarget };

let leftAt = -1;
let leavingWatch = 0;
let callsRunning = 0;
let reported = "";

/** When a navigation last began. One that has not replaced the document by LEAVING_MS was a download, or was stopped. */
export const leavingSince = () => (now() - leftAt < LEAVING_MS ? leftAt : -1);

/** The page's address, with its secrets masked. One character over the limit lets the hub say that it was cut. */
export const pageUrl = () => maskUrl(location.href.slice(0, MaxLabel + 1));

export function pageInfo(): PageInfo {
  return {
    url: pageUrl(),
    title: `${document.title}`.slice(0, MaxLabel + 1),
    hidden: document.hidden,
    leaving: Math.max(leavingSince(), 0),
    paused: isPaused(),
    picked: ui.pick?.(),
  };
}

/** Tells the hub what has changed since it was last told, or everything. */
export function reportInfo(everything?: unknown): void {
  if (!session.joined) return;
  const info = pageInfo();
  const text = stringify(info);
  if (everything === true || text !== reported) send({ type: "page-info", ...info });
  reported = text;
}

export function setLeaving(value: boolean): void {
  leftAt = value ? now() : -1;
  reportInfo();
}

const onBeforeUnload = () => setLeaving(true);

/**
 * Looks out for a navigation that a call starts, so that the hub holds the next call for the next document.
 * Call the result when the call has ended.
 */
export function watchForLeaving(): () => void {
  addEventListener("beforeunload", onBeforeUnload);
  clearTimer(leavingWatch);
  callsRunning++;
  return () => {
    if (--callsRunning) return;
    leavingWatch = setTimer(() => removeEventListener("beforeunload", onBeforeUnload), LEAVING_WATCH_MS);
  };
}

/**
 * Resolves once a navigation that a script has just asked for would have shown itself. Older WebKit first consults its
 * window's process, from a later task. A permission query goes the same way, so by the last answer it has been decided.
 */
export async function navigationShown(): Promise<void> {
  // Its task is a timer, which a busy browser may run late. A hidden tab would hold ours for a second.
  if (!navigation && !document.hidden) await new Promise((done) => setTimer(done, 1));
  for (let trip = 0; !navigation && trip < 3 && leavingSince() < 0; trip++) {
    await navigator.permissions?.query({ name: "geolocation" }).catch(() => {});
  }
}

export function watchInfo(): void {
  for (const type of ["visibilitychange", "hashchange", "popstate", "DOMContentLoaded"]) {
    listenForGood(type, reportInfo, true);
  }
  if (document.head) {
    new MutationObserver(reportInfo).observe(document.head, { childList: true, subtree: true, characterData: true });
  }
  if (navigation) {
    navigation.addEventListener("currententrychange", reportInfo);
    return;
  }
  for (const name of ["pushState", "replaceState"] as const) {
    wrap(History.prototype, name, (original) => {
      original();
      reportInfo();
    });
  }
}
