// What a browser grants only to a person's input is noticed here, so that the reply can say so.

import { enclosing, focused, isTag, kindOf, type viewOf } from "../dom/tree";
import { maskUrl } from "../journal/secrets";
import type { Limit, Note } from "../wire.gen";
import { clipboard, useClipboard } from "./clipboard";
import { held } from "./events";
import { borrow, overhear } from "./patches";

export const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;

/** The file input whose chooser each clicked element would have opened. */
export const choosers = new WeakMap<Element, HTMLInputElement>();

const notes: Note[] = [];
let isCopying = false;

export function note(limit: Limit, detail?: string): void {
  if (!notes.some((other) => other.limit === limit)) notes.push({ limit, detail });
}

export const takeNotes = () => notes.splice(0);

export function watchLimits(view: ReturnType<typeof viewOf>, target: Element): void {
  const opens = (el: Element) => {
    if (kindOf(el) !== "file") return note("picker");
    choosers.set(target, el as HTMLInputElement);
    note("file-chooser");
  };
  const popup = (url: string | URL = "") => note("popup", maskUrl(new URL(url, view.document.baseURI).href));
  const follows = (link: HTMLAnchorElement) => {
    if (link.hasAttribute("download")) note("download", link.download || maskUrl(link.href));
    else if (link.target === "_blank" || held.ctrlKey || held.metaKey) popup(link.href);
  };

  overhear(view, "click", (event) => {
    const el = event.composedPath()[0] as Element;
    if (event.isTrusted || el.nodeType !== 1) return;
    if (/^(file|color)$/.test(kindOf(el)) || el.matches("select:not([multiple],[size])")) opens(el);
    const link = enclosing<HTMLAnchorElement>(el, "a[href]");
    if (link) queueMicrotask(() => event.defaultPrevented || follows(link));
  });
  overhear(view, "submit", (event) => {
    const form = event.target as HTMLFormElement;
    // A field named "target" or "action" hides the form's property.
    if (form.getAttribute("target") === "_blank")
      queueMicrotask(() => event.defaultPrevented || popup(form.getAttribute("action") ?? ""));
  });
  borrow(view, "open", (_view, [url], original) => original() ?? popup(url) ?? null);
  borrow(view.HTMLElement.prototype, "click", (el, _args, original) => {
    if (kindOf(el) === "file") opens(el);
    // The click on a link outside the page reaches no listener of ours.
    if (isTag(el, "a") && !el.isConnected) follows(el);
    original();
  });
  borrow(view.Document.prototype, "execCommand", (_doc, [command], original) => {
    if (!/^(copy|cut)$/i.test(command)) return original();
    // A page may do this in its handler of the very event, which browsers ignore.
    if (isCopying) return false;
    isCopying = true;
    useClipboard(focused(), command.toLowerCase(), "deleteByCut");
    isCopying = false;
    note("clipboard");
    return true;
  });
  borrow(view.HTMLInputElement.prototype, "showPicker", opens);
  borrow(view.HTMLSelectElement.prototype, "showPicker", opens);
  borrow(view.Element.prototype, "requestFullscreen", (_el, _args, original) => {
    note("fullscreen");
    return original();
  });
  borrow(view.Clipboard?.prototype, "readText", async () => clipboard.get("text/plain") ?? "");
  borrow(view.Clipboard?.prototype, "writeText", async (_clipboard, [text]) => copy([["text/plain", `${text}`]]));
  borrow(view.Clipboard?.prototype, "write", async (_clipboard, [[item]]) => {
    const read = async (type: string) => [type, await (await item?.getType(type))?.text()] as [string, string];
    copy(await Promise.all(item?.types.filter((type) => type.startsWith("text/")).map(read) ?? []));
  });
}

function copy(texts: [type: string, text: string][]): void {
  clipboard.clear();
  for (const [type, text] of texts) clipboard.set(type, text);
  note("clipboard"); // Not the text, which is often a secret.
}
