// How a tab of the own browser reaches the hub: through its driver, where no policy of the page applies.
import { askBrowser, channelListener, sendToBrowser } from "../dom/own-browser";
import type { Transport } from "./transport";

export const channelTransport: Transport = {
  // The channel is always there. Each hello begins a new connection on it.
  connect({ onOpen, onFrame, onClose }) {
    channelListener.onFrame = onFrame;
    channelListener.onClose = onClose;
    Promise.resolve().then(onOpen);
    return { send: sendToBrowser, backlog: () => 0, close() {} };
  },
  importModule: (name) => askBrowser("module", name),
  importCode: (callId) => askBrowser("code", callId),
  sendLast: (frame) => sendToBrowser(JSON.stringify(frame)),
};
