import { sendOnSocket, stringify } from "../dom/builtins";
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

/** Sends a frame, or its text, on a socket that is open; by default, if the page has joined. */
export function send(frame: PageFrame | string, socket = session.joined): void {
  if (socket?.readyState !== 1) return;
  // A library before the tag, such as Pace, may have put a plain function in the place of WebSocket.
  (sendOnSocket ?? socket.send).call(socket, typeof frame === "string" ? frame : stringify(frame));
}
