import { scriptUrl } from "../../dom/script-tag";
import { type View, wrap, wrapClass } from "../../instrument/wrap";
import { maskText } from "../secrets";
import { advance, begin, callSites, failed, listen, messagesOf, update } from "./exchange";

interface Followed {
  sent(data: unknown): void;
  heard(event: Event): void;
  closed(): void;
}

const followed = new WeakMap<object, Followed>();

function follow(kind: string, socket: WebSocket | EventSource): void {
  const entry = begin(kind, socket.url);
  // A socket may stay open for hours, so only the text of its stack is kept.
  callSites.set(entry, { stack: callSites.get(entry)?.stack });
  const note = messagesOf(entry);
  let closing = false;
  const heard = (event: Event) => {
    const { type, code, reason, wasClean } = event as CloseEvent;
    if ("data" in event) note(type, event.data);
    else if (type === "open") update(entry, { status: 200 });
    else if (type === "error" && socket.readyState) failed(entry, closing ? "abort" : "failed");
    else if (type === "error")
      update(entry, { status: 0 }); // An event source tries again.
    else if (type === "close") {
      const error = entry.error ?? (wasClean || closing ? undefined : "failed");
      advance(entry, { open: false, error, detail: maskText(`${code} ${reason}`.trim()) });
    }
  };
  followed.set(socket, {
    heard,
    sent: (data) => socket.readyState === 1 && note("send", data),
    closed() {
      closing = true;
      if (entry.open) advance(entry, { open: false });
    },
  });
  for (const type of ["open", "message", "error", "close"]) listen(socket, type, heard);
}

export function captureSockets(view: View): void {
  // A library that came before the tag may have removed a class, or put something else in its place.
  const names = (["WebSocket", "EventSource"] as const).filter(
    (name) => view[name]?.prototype instanceof view.EventTarget,
  );
  for (const name of names) {
    wrapClass(view, `window.${name}`, (original) => {
      const socket = original();
      // A frame with a tag of its own may connect to the hub through our wrapper.
      if (`${socket.url}`.replace("ws", "http") !== new URL(".", scriptUrl).href) follow(name.toLowerCase(), socket);
      return socket;
    });
    wrap(view[name].prototype as WebSocket, `${name}.close`, (original, _args, socket) => {
      original();
      followed.get(socket)?.closed();
    });
  }
  if (names.includes("WebSocket"))
    wrap(view.WebSocket.prototype, "WebSocket.send", (original, [data], socket) => {
      original();
      followed.get(socket)?.sent(data);
    });
  // Named events reach only those who ask for them by name.
  if (names.includes("EventSource"))
    wrap(view.EventSource.prototype as EventTarget, "EventSource.addEventListener", (_original, args, source) => {
      listen(source, args[0], followed.get(source)?.heard ?? null);
      view.EventTarget.prototype.addEventListener.apply(source, args);
    });
}
