// Records the forms that the browser submits.

import { nextTask } from "../../dom/builtins";
import { type View, wrap } from "../../instrument/wrap";
import { awaitDocument } from "./documents";
import { beginRequest, recordSentBody } from "./exchange";

/** The last submit event. The browser gathers the fields after it, unless the page has prevented that. */
let lastSubmit: SubmitEvent | undefined;
/** The form whose submit() is running, which fires no submit event. */
let submittedByScript: HTMLFormElement | undefined;

function onSubmit(event: Event): void {
  if (!event.isTrusted) return;
  lastSubmit = event as SubmitEvent;
  nextTask().then(() => {
    if (lastSubmit === event) lastSubmit = undefined;
  });
}

/** This event also comes for the page's own `new FormData(form)`. */
function onFormData(event: Event): void {
  const form = event.target as HTMLFormElement;
  const { formData } = event as FormDataEvent;
  const submit = lastSubmit;
  if (form === submittedByScript) recordSubmission(form, null, formData);
  else if (submit && !submit.currentTarget) {
    lastSubmit = undefined;
    if (!submit.defaultPrevented) recordSubmission(form, submit.submitter, formData);
  }
}

function recordSubmission(form: HTMLFormElement, submitter: HTMLElement | null, fields: FormData): void {
  const { ownerDocument } = form;
  const setting = (name: string) => submitter?.getAttribute(`form${name}`) ?? form.getAttribute(name);
  const method = setting("method")?.toUpperCase();
  const action = setting("action") || ownerDocument.URL;
  if (method === "DIALOG" || !URL.canParse(action, form.baseURI)) return;
  const url = new URL(action, form.baseURI);
  if (!url.protocol.startsWith("http")) return;
  const isPost = method === "POST";
  url.hash = "";
  if (!isPost) {
    const pairs = [...fields].map(([name, value]) => [name, typeof value === "string" ? value : value.name]);
    url.search = `${new URLSearchParams(pairs)}`;
  }
  const target = setting("target") ?? ownerDocument.querySelector("base[target]")?.getAttribute("target");
  const ownTargets = ["", "_self", window.name, ...(top === window ? ["_top", "_parent"] : [])];
  const loadsHere = ownerDocument === document && ownTargets.includes(target ?? "");
  const detail = loadsHere ? undefined : "answered in another tab or frame";
  const entry = beginRequest("document", url.href, { method: isPost ? "POST" : "GET", open: loadsHere, detail });
  if (isPost) recordSentBody(entry, fields);
  if (loadsHere) awaitDocument(entry);
}

/** A listener that is there already is not added twice. The page's own formdata listeners may add fields first. */
function listenOn(root: EventTarget): void {
  root.addEventListener("submit", onSubmit, true);
  root.addEventListener("formdata", onFormData);
}

export function captureForms(view: View): void {
  listenOn(view);
  // A form's events stay within its shadow root.
  const listenAround = (node: Partial<Node>) => {
    const root = node.getRootNode?.();
    listenOn(root?.nodeType === Node.DOCUMENT_FRAGMENT_NODE ? root : view);
  };
  for (const type of ["click", "keydown"]) {
    view.addEventListener(type, (event) => listenAround(event.composedPath()[0] as Node), true);
  }
  const { prototype } = view.HTMLFormElement;
  wrap(prototype, "HTMLFormElement.requestSubmit", (original, _args, form) => {
    listenAround(form);
    return original();
  });
  wrap(prototype, "HTMLFormElement.submit", (original, _args, form) => {
    listenAround(form);
    submittedByScript = form;
    try {
      return original();
    } finally {
      submittedByScript = undefined;
    }
  });
}
