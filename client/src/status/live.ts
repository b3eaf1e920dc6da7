// The hub draws the page; this fetches its live parts again, and says so when the hub does not answer.

import { guardingButtons } from "./decisions";
import { patch, removeIndentation } from "./patch";
import { isConsoleBeingRead, isOpenRow, keepingPlace } from "./reading";

const REFRESH_MS = 700;
/** A hub that is stopped accepts a request and never answers. A late answer still counts. */
const SILENT_AFTER_MS = 2500;
const GIVE_UP_MS = 15_000;
const NO_ANSWER = "The hub does not answer. Retrying…";

let refreshTimer = 0;
let silenceTimer = 0;
let latestRequest = 0;
let shownFilter = "";

/** The page's own query, which has the token, is passed on as it is written. */
const address = (query: string) => `?${query}&${location.search.slice(1)}`;

export function prepare(drawing: Document): void {
  removeIndentation(drawing);
  for (const image of drawing.querySelectorAll("img"))
    image.setAttribute("src", address(`picture=${image.dataset.picture}`));
}

function show(html: string, filter: string): void {
  const fresh = new DOMParser().parseFromString(html, "text/html");
  prepare(fresh);
  // An open row outlasts the hub's memory of it, but not a new filter.
  const isKept = (node: Node) => isOpenRow(node) && (filter === shownFilter || node.parentElement?.id !== "pages");
  const apply = () => {
    document.body.className = "";
    for (const part of fresh.querySelectorAll("[data-live]")) {
      const shown = document.getElementById(part.id);
      if (shown) patch(shown, part, { isKept, isFrozen: isConsoleBeingRead });
    }
  };
  guardingButtons(() => (filter === shownFilter ? keepingPlace(apply) : apply()));
  shownFilter = filter;
  const waiting = document.querySelectorAll("#alerts form").length;
  document.title = waiting ? `(${waiting} waiting) web-bridge` : "web-bridge";
}

function showOffline(reason: string): void {
  document.body.className = "offline";
  document.title = "(no hub) web-bridge";
  const summary = document.querySelector("#summary") as Element;
  if (summary.textContent !== reason) summary.textContent = reason;
}

async function fetchLive(filter: string): Promise<{ ok: boolean; text: string }> {
  const open = [...document.querySelectorAll<HTMLElement>("[data-page][open]")].map(
    (page) => `&open=${page.dataset.page}`,
  );
  try {
    const response = await fetch(address(`live&filter=${encodeURIComponent(filter)}${open.join("")}`), {
      signal: AbortSignal.timeout(GIVE_UP_MS),
    });
    // A proxy in front of a hub that is down answers with a page of its own.
    const isFromHub = response.headers.has("X-Web-Bridge");
    return { ok: response.ok, text: response.ok || isFromHub ? await response.text() : NO_ANSWER };
  } catch {
    return { ok: false, text: NO_ANSWER };
  }
}

export async function refresh(): Promise<void> {
  clearTimeout(refreshTimer);
  const request = ++latestRequest;
  const filter = (document.querySelector("#filter") as HTMLInputElement).value;
  silenceTimer ||= setTimeout(showOffline, SILENT_AFTER_MS, NO_ANSWER);
  const { ok, text } = await fetchLive(filter);
  clearTimeout(silenceTimer);
  silenceTimer = 0;
  if (request !== latestRequest) return;
  refreshTimer = setTimeout(refresh, REFRESH_MS);
  if (ok) show(text, filter);
  else showOffline(text);
}
