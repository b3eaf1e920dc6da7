// Masking is slow, and most of a flood is never read. So an entry is masked as it leaves the journal.

import { maskText, maskUrl } from "../../secrets/mask";
import { isSecretName, MASK } from "../../secrets/names";
import { type Body, type LogLine, MaxHeadersLength, type Request } from "../../wire.gen";

/** Masks lines that read "name: value". One character over the limit lets the hub say that they were cut. */
function maskHeaders(lines: string, time: number): string {
  return lines
    .replace(/^(.*?): (.*)/gm, (_, name, value) => `${name}: ${isSecretName(name) ? MASK : maskText(value, time)}`)
    .slice(0, MaxHeadersLength + 1);
}

/** A copy of an entry that may leave the page. */
export function maskEntry(entry: Request): Request {
  const { url, ts, sentHeaders, receivedHeaders, sent, received } = entry;
  const maskBody = (body?: Body) => (body?.text ? { ...body, text: maskText(body.text, ts) } : body);
  return {
    ...entry,
    // It was masked when it was recorded, but a value that a script put in a field may have been seen only since.
    url: url && maskUrl(url),
    sentHeaders: sentHeaders && maskHeaders(sentHeaders, ts),
    receivedHeaders: receivedHeaders && maskHeaders(receivedHeaders, ts),
    sent: maskBody(sent),
    received: maskBody(received),
  };
}

export const maskLine = (line: LogLine): LogLine => ({ ...line, text: maskText(line.text, line.ts) });
