import type { PageFrame, Resume } from "../wire.gen";

/** The hub fills this in, to tell a page that runs another version's script. */
export const build: string = "__BUILD__";

/** The state of the link, shared by the files of this folder. */
export const session: {
  /** The socket, once the hub has welcomed it. */
  joined?: WebSocket;
  /** The latest connection of this tab, which may be an earlier document's. */
  resume?: Resume;
} = {};

/** Taken before the journal wraps it. */
const sendUnrecorded = WebSocket.prototype.send;

/** Sends a frame, or its text, on a socket that is open; by default, if the page has joined. */
export function send(frame: PageFrame | string, socket = session.joined): void {
  if (socket?.readyState !== WebSocket.OPEN) return;
  sendUnrecorded.call(socket, typeof frame === "string" ? frame : JSON.stringify(frame));
}
