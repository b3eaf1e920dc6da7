// With --cdp, the driver offers a tagged page its channel. The other side is internal/browser/borrow.go.
import { type Channel, useChannel } from "../dom/own-browser";

let offers: AbortController | undefined;

/** Waits for the offer that is made under this name, by which the driver finds this page among its tabs. */
export function adoptChannel(token: string): Record<string, never> {
  offers?.abort();
  offers = new AbortController();
  const adopt = (offer: Event) => {
    const channel = (offer as CustomEvent<Channel>).detail;
    offer.preventDefault();
    useChannel(channel);
    channel.send(token);
  };
  addEventListener(token, adopt, { once: true, signal: offers.signal });
  return {};
}
