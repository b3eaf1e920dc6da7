import { clearTimer, setTimer, stringify } from "../page/builtins";
import { maskUrl } from "../page/secrets";
import { MaxLabel, type PageInfo } from "../wire.gen";
import { send } from "./session";

/** How long after a call a navigation is still looked for. A lasting listener would keep the page out of Firefox's cache. */
const LEAVING_WATCH_MS = 3000;

/** The Navigation API, where the browser has it. */
export const { navigation } = window as { navigation?: EventTarget };

let leaving = false;
let leavingWatch = 0;
let reported = "";

/** The page's address, with its secrets masked. One character over the limit lets the hub say that it was cut. */
export const pageUrl = () => maskUrl(location.href.slice(0, MaxLabel + 1));

export function pageInfo(): PageInfo {
  return { url: pageUrl(), title: `${document.title}`.slice(0, MaxLabel + 1), hidden: document.hidden, leaving };
}

/** Tells the hub what has changed since it was last told, or everything. */
export function reportInfo(everything?: unknown): void {
  const info = pageInfo();
  const text = stringify(info);
  if (everything === true || text !== reported) send({ type: "page-info", ...info });
  reported = text;
}

export function setLeaving(value: boolean): void {
  leaving = value;
  reportInfo();
}

const onBeforeUnload = () => setLeaving(true);

/** Looks out for a navigation that a call starts, so that the hub holds the next call for the next document. */
export function watchForLeaving(): void {
  addEventListener("beforeunload", onBeforeUnload);
  clearTimer(leavingWatch);
  leavingWatch = setTimer(() => {
    removeEventListener("beforeunload", onBeforeUnload);
    setLeaving(false);
  }, LEAVING_WATCH_MS);
}

export function watchInfo(): void {
  for (const type of ["visibilitychange", "hashchange", "popstate", "DOMContentLoaded"]) {
    addEventListener(type, reportInfo, true);
  }
  if (document.head) {
    new MutationObserver(reportInfo).observe(document.head, { childList: true, subtree: true, characterData: true });
  }
  if (navigation) {
    navigation.addEventListener("currententrychange", reportInfo);
    return;
  }
  for (const name of ["pushState", "replaceState"] as const) {
    History.prototype[name] = new Proxy(History.prototype[name], {
      apply(change, history, args) {
        Reflect.apply(change, history, args);
        reportInfo();
      },
    });
  }
}
