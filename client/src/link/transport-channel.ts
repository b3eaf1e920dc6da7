// How a tab of the own browser reaches the hub: through its driver, where no policy of the page applies.
import { askBrowser, channelListener, sendToBrowser } from "../dom/own-browser";
import type { Transport } from "./transport";

/** The script is preloaded, so it may be ready long before a slow server sends the page's first byte. */
async function documentBegun(): Promise<void> {
  while (!document.documentElement && document.readyState === "loading") await askBrowser("pause", 0);
}

export const channelTransport: Transport = {
  // The channel is always there. Each hello begins a new connection on it.
  connect({ onOpen, onFrame, onClose }) {
    channelListener.onFrame = onFrame;
    channelListener.onClose = onClose;
    documentBegun().then(onOpen);
    return { send: sendToBrowser, backlog: () => 0, close() {} };
  },
  importModule: (name) => askBrowser("module", name),
  importCode: (callId) => askBrowser("code", callId),
  sendLast: (frame) => sendToBrowser(JSON.stringify(frame)),
};
