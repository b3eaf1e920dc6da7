// What a browser grants only to a person's input is noticed here, so that the reply can say so.
import { maskUrl } from "../page/secrets";
import type { viewOf } from "../page/tree";
import type { Limit, Note } from "../wire.gen";
import { clipboard } from "./clipboard";
import { enclosing, kindOf } from "./dom";
import { held } from "./events";
import { borrow, overhear } from "./loans";

export const PICKED = /^(date|time|datetime-local|month|week|color|range)$/;

/** The file input whose chooser each clicked element would have opened. */
export const choosers = new WeakMap<Element, HTMLInputElement>();

const notes: Note[] = [];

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

  overhear(view, "click", (event) => {
    const el = event.composedPath()[0] as Element;
    if (event.isTrusted || el.nodeType !== 1) return;
    if (/^(file|color)$/.test(kindOf(el)) || el.matches("select:not([multiple],[size])")) opens(el);
    const link = enclosing<HTMLAnchorElement>(el, "a[href]:not([download])");
    if (link && (link.target === "_blank" || held.ctrlKey || held.metaKey))
      queueMicrotask(() => event.defaultPrevented || popup(link.href));
  });
  borrow(view, "open", (_view, [url], original) => original() ?? popup(url) ?? null);
  borrow(view.HTMLElement.prototype, "click", (el, _args, original) => {
    if (kindOf(el) === "file") opens(el);
    original();
  });
  borrow(view.HTMLInputElement.prototype, "showPicker", opens);
  borrow(view.Element.prototype, "requestFullscreen", (_el, _args, original) => {
    note("fullscreen");
    return original();
  });
  borrow(view.Clipboard?.prototype, "readText", async () => clipboard.get("text/plain") ?? "");
  borrow(view.Clipboard?.prototype, "writeText", async (_clipboard, [text]) => {
    clipboard.clear();
    clipboard.set("text/plain", `${text}`);
    note("clipboard"); // Not the text, which is often a secret.
  });
}
