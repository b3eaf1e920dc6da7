import { finish, start } from "../page/cause";
import { maskUrl } from "../page/secrets";
import { type View, wrap } from "../page/wrap";
import { record } from "./journal";

function labelOf(view: View, method = "GET", url: unknown): string {
  const address = `${url}`.replace(`${view.origin}/`, "/");
  return `${method.toUpperCase()} ${maskUrl(address.slice(0, 300))}`;
}

/** Follows the page's requests, so that an action can wait for its own, and logs those that fail. */
export function captureRequests(view: View): void {
  wrap(view, "fetch", (original, [input, init]) => {
    const request = input as Partial<Request> | undefined;
    const label = labelOf(view, init?.method ?? request?.method, request?.url ?? input);
    const work = start("request", label);
    const answer = original();
    answer.then(
      (response) => {
        finish(work);
        if (response.status >= 400) record("error", `${label} answered ${response.status}`);
      },
      (error) => {
        // Chromium hides a rejection from the page if its stack starts in another origin's script, until the stack is read.
        void error?.stack;
        finish(work);
        if (error?.name !== "AbortError") record("error", `${label} failed`);
      },
    );
    // Our handlers would hide a rejection that the page leaves unhandled, so the page gets a promise of its own.
    return answer.then();
  });

  const labels = new WeakMap<XMLHttpRequest, string>();
  wrap(view.XMLHttpRequest.prototype, "open", (original, [method, url], request) => {
    labels.set(request, labelOf(view, method, url));
    return original();
  });
  wrap(view.XMLHttpRequest.prototype, "send", (original, _args, request) => {
    const label = labels.get(request);
    const work = start("request", label);
    const ended = () => {
      if (request.readyState !== 4) return;
      request.removeEventListener("readystatechange", ended, true);
      finish(work);
      if (request.status >= 400) record("error", `${label} answered ${request.status}`);
    };
    request.addEventListener("readystatechange", ended, true);
    request.addEventListener("error", () => record("error", `${label} failed`), { once: true });
    return original();
  });
}
