import { isOwnTab } from "../dom/own-browser";
import type { PageFrame } from "../wire.gen";
import { channelTransport } from "./transport-channel";
import { socketTransport } from "./transport-socket";

export interface Connection {
  /** Does nothing unless the connection is open. */
  send(text: string): void;
  /** The bytes that wait to be sent. */
  backlog(): number;
  close(): void;
}

/** All the ways in which a page reaches the hub. */
export interface Transport {
  connect(listeners: { onOpen(): void; onFrame(text: string): void; onClose(): void }): Connection;
  /** Gives the default export of a lazy module. */
  importModule(name: string): Promise<unknown>;
  /** Gives the function of a running eval call. */
  importCode(callId: string): Promise<unknown>;
  /** Sends a frame from a document that is unloading. */
  sendLast(frame: PageFrame): void;
}

export const transport = isOwnTab ? channelTransport : socketTransport;
