import { type View, wrap } from "../../instrument/wrap";
import { isHubAddress } from "../violations";
import { begin, noteSent, resolve } from "./exchange";
import { captureFetch } from "./fetch";
import { inheritMocks, waiter } from "./mocks";
import { captureSockets } from "./sockets";
import { captureXhr } from "./xhr";

/** Records a window's traffic, applies the mocks to it, lets an action wait for its own requests, and logs failures. */
export function captureRequests(view: View): void {
  const wait = waiter(view);
  captureFetch(view, wait);
  captureXhr(view, wait);
  captureSockets(view);
  wrap(view.Navigator.prototype, "Navigator.sendBeacon", (original, [address, body]) => {
    const queued = original();
    const url = resolve(view, address);
    if (!isHubAddress(url)) noteSent(begin("beacon", url, { open: false, error: queued ? undefined : "failed" }), body);
    return queued;
  });
  if (view === window) inheritMocks();
}
