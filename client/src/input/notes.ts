// What a browser grants only to a person's input is noticed here, so that the reply can say so.

import { enclosing, focused, isTag, kindOf, type viewOf } from "../dom/tree";
import type { Scope } from "../instrument/scope";
import { maskUrl } from "../journal/secrets";
import type { Limit, Note } from "../wire.gen";
import { clipboard, useClipboard } from "./clipboard";
import { held } from "./events";

export const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;

/** The file input whose chooser each clicked element would have opened. */
export const choosers = new WeakMap<Element, HTMLInputElement>();

const notes: Note[] = [];
let isCopying = false;

export function note(limit: Limit, detail?: string): void {
  if (!notes.some((other) => other.limit === limit)) notes.push({ limit, detail });
}

export const takeNotes = () => notes.splice(0);

export function watchLimits(scope: Scope, view: ReturnType<typeof viewOf>, target: Element): void {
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

  scope.listen(view, "click", (event) => {
    const el = event.composedPath()[0] as Element;
    if (event.isTrusted || el.nodeType !== 1) return;
    if (/^(file|color)$/.test(kindOf(el)) || el.matches("select:not([multiple],[size])")) opens(el);
    const link = enclosing<HTMLAnchorElement>(el, "a[href]");
    if (link) queueMicrotask(() => event.defaultPrevented || follows(link));
  });
  scope.listen(view, "submit", (event) => {
    const form = event.target as HTMLFormElement;
    // A field named "target" or "action" hides the form's property.
    if (form.getAttribute("target") === "_blank")
      queueMicrotask(() => event.defaultPrevented || popup(form.getAttribute("action") ?? ""));
  });
  scope.wrap(view, "window.open", (original, [url]) => original() ?? popup(url) ?? null);
  scope.wrap(view.HTMLElement.prototype, "HTMLElement.click", (original, _args, el) => {
    if (kindOf(el) === "file") opens(el);
    // The click on a link outside the page reaches no listener of ours.
    if (isTag(el, "a") && !el.isConnected) follows(el);
    original();
  });
  scope.wrap(view.Document.prototype, "Document.execCommand", (original, [command]) => {
    if (!/^(copy|cut)$/i.test(command)) return original();
    // A page may do this in its handler of the very event, which browsers ignore.
    if (isCopying) return false;
    isCopying = true;
    useClipboard(focused(), command.toLowerCase(), "deleteByCut");
    isCopying = false;
    note("clipboard");
    return true;
  });
  scope.wrap(view.HTMLInputElement.prototype, "HTMLInputElement.showPicker", (_original, _args, el) => opens(el));
  scope.wrap(view.HTMLSelectElement.prototype, "HTMLSelectElement.showPicker", (_original, _args, el) => opens(el));
  scope.wrap(view.Element.prototype, "Element.requestFullscreen", (original) => {
    note("fullscreen");
    return original();
  });
  scope.wrap(view.Clipboard?.prototype, "Clipboard.readText", async () => clipboard.get("text/plain") ?? "");
  scope.wrap(view.Clipboard?.prototype, "Clipboard.writeText", async (_original, [text]) =>
    copy([["text/plain", `${text}`]]),
  );
  scope.wrap(view.Clipboard?.prototype, "Clipboard.write", async (_original, [[item]]) => {
    const read = async (type: string) => [type, await (await item?.getType(type))?.text()] as [string, string];
    copy(await Promise.all(item?.types.filter((type) => type.startsWith("text/")).map(read) ?? []));
  });
}

function copy(texts: [type: string, text: string][]): void {
  clipboard.clear();
  for (const [type, text] of texts) clipboard.set(type, text);
  note("clipboard"); // Not the text, which is often a secret.
}
