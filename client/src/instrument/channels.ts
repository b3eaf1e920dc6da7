// Schedulers such as React's queue their tasks on a channel, and WebKit keeps no order between one channel and another.
import {
  cancelWork,
  enterContextOf,
  finishWork,
  isInBackground,
  isPending,
  noteQueuedTask,
  startWork,
  type TrackedWork,
} from "./cause";
import type { Scope } from "./scope";
import { type View, wrapClass } from "./wrap";

/** Who posted the message that is on its way. */
interface Channel {
  work?: TrackedWork;
  /** Set if neither the action nor the background did. */
  isUntraced?: boolean;
}

const channels = new WeakMap<MessagePort, Channel>();

export function instrumentChannels(view: View): void {
  wrapClass(view, "window.MessageChannel", (original) => {
    const created = original();
    const channel: Channel = {};
    const onMessage = () => {
      if (channel.isUntraced) finishWork(channel.work);
      else enterContextOf(channel.work);
      channel.isUntraced = false;
    };
    for (const port of [created.port1, created.port2]) {
      channels.set(port, channel);
      port.addEventListener("message", onMessage);
    }
    return created;
  });
}

export function trackPostedMessages(view: View, scope: Scope): void {
  scope.listen(view, "message", noteQueuedTask);
  scope.wrap(view.MessagePort.prototype, "MessagePort.postMessage", (original, _args, port) => {
    const channel = channels.get(port);
    const work = channel && startWork("task");
    if (work) cancelWork(channel.work);
    if (channel) {
      channel.isUntraced = !work && !isInBackground();
      if (work || !isPending(channel.work)) channel.work = work;
    }
    noteQueuedTask();
    return original();
  });
}
