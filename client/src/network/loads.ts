// What the browser loads by itself, and what the page requested before the tag, as resource timing tells it.
import { beforeFlush } from "../capture/journal";
import { now, wallClock } from "../page/builtins";
import { begin, isOurs, safeUrl, update } from "./exchange";
import { changedSince } from "./log";
import { sourceUrls } from "./sockets";

export function captureLoads(): void {
  const hookedAt = now();
  const note = (timings: PerformanceEntryList) => {
    for (const timing of timings as PerformanceResourceTiming[]) {
      const { name, initiatorType: kind, startTime } = timing;
      const isHooked = startTime >= hookedAt && /^(fetch|xmlh|beacon)/.test(kind);
      if (isHooked || sourceUrls.has(name) || isOurs(name)) continue;
      begin(kind, name, {
        timed: true,
        open: false,
        ts: wallClock() - now() + startTime,
        ms: timing.duration,
        status: timing.responseStatus,
        received: { bytes: timing.decodedBodySize },
      });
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
      const shown = safeUrl(url);
      const entry = changedSince(0).findLast((entry) => entry.timed && entry.url === shown);
      update(entry ?? begin(localName, url, { timed: true, open: false }), { error: "failed" });
    },
    true,
  );
}
