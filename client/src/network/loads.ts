// What the browser loads by itself, and what the page requested before the tag, as resource timing tells it.
import { beforeFlush } from "../capture/journal";
import { isHubAddress } from "../capture/violations";
import { now, wallClock } from "../page/builtins";
import { begin, safeUrl, update } from "./exchange";
import { changedSince } from "./log";

function latestAt(url: string) {
  const shown = safeUrl(url);
  return changedSince(0).findLast((entry) => entry.url === shown);
}

export function captureLoads(): void {
  const hookedAt = now();
  const note = (timings: PerformanceEntryList) => {
    for (const timing of timings as PerformanceResourceTiming[]) {
      const { name, initiatorType: kind, startTime, duration: ms, responseStatus: status } = timing;
      if ((startTime >= hookedAt && /^(fetch|xmlh)/.test(kind)) || isHubAddress(name)) continue;
      // Beacons and event sources go by several names here. Only here does a beacon have a status.
      const known = /^(other|beacon|event)/.test(kind) ? latestAt(name) : undefined;
      if (known?.kind === "beacon") update(known, { status });
      else if (known?.kind !== "eventsource") {
        const received = { bytes: timing.decodedBodySize };
        begin(kind, name, { timed: true, open: false, ts: wallClock() - now() + startTime, ms, status, received });
      }
    }
  };
  const observer = new PerformanceObserver((list) => note(list.getEntries()));
  observer.observe({ type: "resource", buffered: true });
  const catchUp = () => note(observer.takeRecords());
  beforeFlush.run = catchUp;

  // Resource timing has no status for another origin's files, and in WebKit for none.
  addEventListener(
    "error",
    ({ target }) => {
      const { localName, currentSrc, src, href } = target as HTMLImageElement & HTMLLinkElement;
      const url = currentSrc || src || href;
      if (!localName || !/^http/.test(url)) return;
      catchUp();
      const known = latestAt(url);
      update(known?.timed ? known : begin(localName, url, { timed: true, open: false }), { error: "failed" });
    },
    true,
  );
}
