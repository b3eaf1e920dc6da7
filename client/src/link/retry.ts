import { now } from "../dom/builtins";
import { scriptUrl } from "../dom/script-tag";
import { listenOnWindow } from "../dom/window-listeners";

/** Quick tries for the first second, in which another process may take over the hub; then a slower pace. */
const DELAYS_MS = [0, 0, 0, 50, 100, 150, 300, 400, 1000, 2000, 5000, 10_000];
/** A connection that ends sooner than this does not earn the quick tries again. */
const STEADY_MS = 250;

let failures = 0;
let joinedAt = Infinity;
let timer = 0;
/**
 * Firefox holds back each new socket to an address that has failed, for up to a minute. Asking by fetch first avoids that,
 * unless the page's policy forbids it.
 */
let checksHealthFirst = "mozInnerScreenX" in window;

export function noteJoined(): void {
  joinedAt = now();
}

export function cancelRetry(): void {
  clearTimeout(timer);
}

/** Calls connect when the next try is due. */
export function retry(connect: () => void): void {
  if (now() - joinedAt > STEADY_MS) failures = 0;
  joinedAt = Infinity;
  const delay = DELAYS_MS[Math.min(failures++, DELAYS_MS.length - 1)];
  const attempt = () => {
    if (!checksHealthFirst) return connect();
    fetch(new URL("healthz", scriptUrl), { mode: "no-cors" }).then(connect, () => retry(connect));
  };
  cancelRetry();
  // A hidden tab holds even the shortest timer for up to a second.
  if (delay) timer = setTimeout(attempt, delay);
  else attempt();
}

export function watchPolicy(): void {
  listenOnWindow("securitypolicyviolation", ({ blockedURI }) => {
    if (blockedURI.startsWith(scriptUrl.origin)) checksHealthFirst = false;
  });
}
