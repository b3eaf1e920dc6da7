import { now } from "../dom/builtins";
import { Failure } from "../dom/failure";
import type { PreparedStep } from "../input/perform";
import { leavingSince } from "../instrument/navigation";
import { expectNavigation } from "../instrument/navigation-work";
import type { Scope } from "../instrument/scope";

const isWebAddress = (url: string) =>
  URL.canParse(url, document.baseURI) && /^(https?|file):$/.test(new URL(url, document.baseURI).protocol);

/** The navigate step. Besides an address, url may be "back", "forward" or "reload". */
export function prepareNavigation(url: string, scope: Scope): PreparedStep {
  const isTraversal = url === "back" || url === "forward";
  if (!isTraversal && url !== "reload" && !isWebAddress(url)) throw new Failure({ kind: "bad-url", detail: url });
  return {
    async dispatch() {
      const startedAt = now();
      const from = location.href;
      let hasPopped = false;
      scope.listen(window, "popstate", () => {
        hasPopped = true;
      });
      expectNavigation(window, "navigate");
      if (isTraversal) history[url]();
      else if (url === "reload") location.reload();
      else location.assign(url);
      return () => {
        const hasMoved = hasPopped || leavingSince() >= startedAt || location.href !== from;
        const wasThere = !isTraversal && from === new URL(url, from).href;
        if (hasMoved || wasThere) return {};
        throw new Failure({ kind: isTraversal ? "no-history" : "bad-url", detail: url });
      };
    },
  };
}
