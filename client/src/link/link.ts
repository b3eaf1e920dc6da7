import { nextTask, now, parse, Socket, warnUnseen } from "../dom/builtins";
import { scriptUrl } from "../dom/script-tag";
import { inherit, keep } from "../dom/tab-storage";
import { listenOnWindow } from "../dom/window-listeners";
import { setLeaving } from "../instrument/navigation";
import { currentDocument } from "../journal/journal";
import type { Batch, HubFrame, PageFrame, Resume } from "../wire.gen";
import { answer, type Operations } from "./calls";
import { adopt, identity, randomId } from "./identity";
import { pageInfo, reportInfo, watchInfo } from "./info";
import { setLinkState } from "./person";
import { cancelRetry, noteJoined, retry, watchPolicy } from "./retry";
import { endJournal, resendJournal, startJournal } from "./send-journal";
import { build, send, session } from "./session";

/** What a document leaves for the next one in its tab. It is stored only between the two, so a copied tab has none. */
interface Handover {
  resume?: Resume;
  unsent?: Batch[];
}

let ops: Operations;
let socket: WebSocket | undefined;
let shown = false;
let lastRefusal: string | undefined;

function connect(): void {
  if (socket || !shown) return;
  cancelRetry();
  const address = new URL(".", scriptUrl).href.replace("http", "ws");
  const opened = new Socket(address);
  socket = opened;
  const say = (frame: PageFrame) => send(frame, opened);
  opened.onopen = () => {
    setLinkState("waiting");
    say({
      type: "hello",
      role: "page",
      ...identity(),
      ...pageInfo(),
      ua: navigator.userAgent,
      // Tokens are pasted without escaping, and a + in one is no space.
      token: new URLSearchParams(scriptUrl.search.replaceAll("+", "%2B")).get("token") ?? undefined,
      build,
      document: currentDocument(),
      framed: top !== window,
      resume: session.resume,
      clock: now(),
    });
  };
  opened.onmessage = ({ data }) => {
    if (socket !== opened) return;
    const frame: HubFrame = parse(data);
    if (frame.type === "call") answer(ops, frame);
    else if (frame.type === "welcome") join(frame);
    else if (frame.type === "challenge") readLocalFile(frame.file as string, (proof) => say({ type: "proof", proof }));
    else if (frame.type === "error" && frame.error !== lastRefusal) {
      lastRefusal = frame.error;
      warnUnseen(`web-bridge: ${frame.error}`);
    }
  };
  opened.onclose = () => {
    if (socket !== opened) return;
    socket = session.joined = undefined;
    setLinkState("retrying");
    retry(connect);
  };
}

function join({ pageId, pass, others, secret = "" }: HubFrame): void {
  session.joined = socket;
  session.resume = { secret, taken: 0, others };
  adopt({ pageId, pass });
  noteJoined();
  reportInfo(true);
  resendJournal();
  setLinkState("connected");
}

/** Only a file:// page can load a script from disk. The hub's script leaves a secret on its own element. */
function readLocalFile(file: string, done: (secret?: string) => void): void {
  const script = document.createElement("script");
  script.onload = script.onerror = () => {
    script.remove();
    done(script.dataset.proof);
  };
  script.src = file;
  document.documentElement.append(script);
}

function show(): void {
  const { resume, unsent } = inherit<Handover>("handover") ?? {};
  session.resume = resume;
  shown = true;
  identity();
  startJournal(randomId(12), unsent);
  setLeaving(false);
  // Opening a socket is slow, and the page's parser goes on in the task after this script's.
  nextTask().then(nextTask).then(connect);
}

/** Closing the socket lets the page into the back/forward cache, where it would answer pings but no calls. */
function hide(): void {
  shown = false;
  adopt();
  keep("handover", { resume: session.resume, unsent: endJournal() } satisfies Handover);
  socket?.close();
  socket = session.joined = undefined;
}

/** Connects this document to the hub, and keeps it connected. */
export function startLink(operations: Operations): void {
  ops = operations;
  watchInfo();
  watchPolicy();
  listenOnWindow("pagehide", (event) => event.isTrusted && hide());
  listenOnWindow("pageshow", () => shown || show());
  listenOnWindow("visibilitychange", () => document.hidden || connect(), true);
  show();
}
