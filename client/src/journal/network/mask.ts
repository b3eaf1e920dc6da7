// Masking is slow, and most of a flood is never read. So an entry is masked as it leaves the journal.

import { type Body, MaxHeadersLength, type Request } from "../../wire.gen";
import { isSecretName, MASK, maskText } from "../secrets";

/** Masks lines that read "name: value". One character over the limit lets the hub say that they were cut. */
function maskHeaders(lines: string): string {
  return lines
    .replace(/^(.*?): (.*)/gm, (_, name, value) => `${name}: ${isSecretName(name) ? MASK : maskText(value)}`)
    .slice(0, MaxHeadersLength + 1);
}

const maskBody = (body?: Body) => (body?.text ? { ...body, text: maskText(body.text) } : body);

/** A copy of an entry that may leave the page. Its addresses were masked when it was recorded. */
export function maskEntry(entry: Request): Request {
  const { sentHeaders, receivedHeaders, sent, received } = entry;
  return {
    ...entry,
    sentHeaders: sentHeaders && maskHeaders(sentHeaders),
    receivedHeaders: receivedHeaders && maskHeaders(receivedHeaders),
    sent: maskBody(sent),
    received: maskBody(received),
  };
}
