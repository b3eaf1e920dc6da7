import { begin, noteSent, resolve } from "../network/exchange";
import { captureFetch } from "../network/fetch";
import { inheritMocks, waiter } from "../network/mocks";
import { captureSockets } from "../network/sockets";
import { captureXhr } from "../network/xhr";
import { type View, wrap } from "../page/wrap";
import { isHubAddress } from "./violations";

/** Records a window's traffic, applies the mocks to it, lets an action wait for its own requests, and logs failures. */
export function captureRequests(view: View): void {
  const wait = waiter(view);
  captureFetch(view, wait);
  captureXhr(view, wait);
  captureSockets(view);
  wrap(view.Navigator.prototype, "sendBeacon", (original, [address, body]) => {
    const queued = original();
    const url = resolve(view, address);
    if (!isHubAddress(url)) noteSent(begin("beacon", url, { open: false, error: queued ? undefined : "failed" }), body);
    return queued;
  });
  if (view === window) inheritMocks();
}
