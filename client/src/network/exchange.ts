// One request from its start to its end, whichever way the page made it.
import { record, recordRequest } from "../capture/journal";
import { frames } from "../evaluate/stack";
import { wallClock } from "../page/builtins";
import { isSecretName, MASK, maskText, maskUrl } from "../page/secrets";
import type { View } from "../page/wrap";
import { MaxHeadersLength, MaxLabel, MaxMessageLength, type RequestError } from "../wire.gen";
import { describeBody, headOf } from "./bodies";
import { type Entry, nextSeq } from "./log";

/** One character over the limit lets the hub say that it was cut. */
export const safeUrl = (url: string) => maskUrl(headOf(url, MaxLabel + 1));

export const resolve = (view: View, url: unknown) => new URL(url as string, view.document.baseURI).href;

/** Reading a stack is what costs, and that is left until a request fails. */
const callSites = new WeakMap<Entry, Error>();

export function begin(kind: string, url: string, facts?: Partial<Entry>): Entry {
  const entry = { seq: nextSeq(), kind, url: safeUrl(url), ts: wallClock(), open: true, ...facts };
  callSites.set(entry, new Error());
  recordRequest(entry);
  return entry;
}

export function update(entry: Entry, facts: Partial<Entry>): void {
  recordRequest(Object.assign(entry, facts));
}

/** An update that also moves the request's duration. */
export const advance = (entry: Entry, facts: Partial<Entry>) => update(entry, { ms: wallClock() - entry.ts, ...facts });

export const labelOf = ({ kind, method = kind, url = "" }: Entry) =>
  `${method} ${url.replace(`${origin}/`, "/").slice(0, 300)}`;

export function complain(entry: Entry, what: string, level = "error"): void {
  const callSite = maskUrl(frames(`${callSites.get(entry)?.stack}`));
  record(level, `${labelOf(entry)} ${what}${entry.mocked ? " (mocked)" : ""}${callSite}`);
}

export function answered(entry: Entry, status: number, receivedHeaders: string, redirect?: string): void {
  advance(entry, { status, receivedHeaders: safeHeaders(receivedHeaders), redirect: redirect && safeUrl(redirect) });
  if (status >= 400) complain(entry, `answered ${status}`);
}

export function failed(entry: Entry, error: RequestError): void {
  advance(entry, { error, open: false });
  if (error !== "abort") complain(entry, error === "timeout" ? "timed out" : error);
}

/** Masks lines that read "name: value". */
export const safeHeaders = (lines: string) =>
  lines
    .replace(/^(.*?): (.*)/gm, (_, name, value) => `${name}: ${isSecretName(name) ? MASK : maskText(value)}`)
    .slice(0, MaxHeadersLength + 1);

export const noteSent = (entry: Entry, body: unknown) => describeBody(body, (sent) => update(entry, { sent }));

/** Returns a function that records the messages of a socket or an event stream. */
export function messagesOf({ seq }: Entry): (kind: string, data: unknown) => void {
  let count = 0;
  return (kind, data) => {
    const entry = { seq, message: ++count, kind, ts: wallClock() };
    describeBody(data, (body) => update(entry, { [kind === "send" ? "sent" : "received"]: body }), MaxMessageLength);
  };
}
