import { isFocusable, tabbable } from "tabbable";
import { focused, innerOf, isInPage, isTag, kindOf, selfAndAncestors, viewOf } from "../dom/tree";
import type { Scope } from "../instrument/scope";
import { commit, forgetEdit } from "./change";
import { dispatch } from "./events";
import { widener } from "./sheets";

const hasFocus = document.hasFocus.bind(document);

/** The element that the page was last told has the focus. */
let announced: Element | undefined;
/** Whether the browser has sent focus events since then. WebKit does so even without the system's focus. */
let heard = false;
let stepScope: Scope | undefined;
/** Where Tab starts when nothing has the focus: the place last clicked. */
let startingPoint: Element | undefined;

/** Without the system's focus only :focus-within matches. The rules that matter are those that style another element. */
const widenFocus = widener(":focus", ":where(:focus-within:is(a,button,input,select,textarea))", /:focus[ )]/);

function focusedControl(): HTMLElement | undefined {
  const el = focused();
  return isTag(el, "body") && el.matches(":read-only") ? undefined : el;
}

function hear(event: Event): void {
  heard ||= event.isTrusted;
}

function listenIn(root: EventTarget): void {
  for (const type of ["focus", "blur"]) stepScope?.listen(root, type, hear);
}

/** A tab that lacks the system's focus sends no focus events, so we send those that are due. */
export function announceFocus(): void {
  const from = announced;
  const to = focusedControl();
  const wasHeard = heard;
  heard = false;
  if (from === to) return;
  const isDue = !wasHeard && !hasFocus();
  announced = to;
  if (to) listenIn(to.getRootNode());
  if (isInPage(from)) commit(from);
  forgetEdit(from);
  if (!isDue) return;
  const send = (el: Element, type: string, relatedTarget?: Element) =>
    dispatch(el, "Focus", type, { bubbles: /in|out/.test(type), cancelable: false, relatedTarget });
  if (isInPage(from)) {
    send(from, "blur", to);
    send(from, "focusout", to);
  }
  if (to && to === announced) {
    widenFocus(selfAndAncestors(to));
    send(to, "focus", from);
    send(to, "focusin", from);
  }
}

export function startFocus(scope: Scope): void {
  stepScope = scope;
  announced = focusedControl();
  heard = false;
  if (announced) listenIn(announced.getRootNode());
}

/** A page's script may ask for :focus too. */
function widenQuery(original: () => unknown, args: [string]): unknown {
  if (typeof args[0] === "string" && args[0].includes(":focus")) {
    args[0] = args[0].replace(/(?<!\\):focus(?![\w-])/g, ":is(:focus,:focus-within:not(:has(:focus-within)))");
  }
  return original();
}

/** Makes a frame behave as the one in front for this step, also when its own code moves the focus. */
export function watchFocus(scope: Scope, view: ReturnType<typeof viewOf>): void {
  if (hasFocus()) return;
  listenIn(view.document);
  // A label focuses its control just before it clicks it.
  scope.listen(view, "click", announceFocus);
  scope.wrap(
    view.Document.prototype,
    "Document.hasFocus",
    (_original, _args, doc) => doc === document || doc === focused().ownerDocument,
  );
  scope.wrap(view.Element.prototype, "Element.matches", widenQuery);
  for (const owner of ["Element", "Document"] as const)
    scope.wrap<ParentNode, `${typeof owner}.querySelector`>(
      view[owner].prototype,
      `${owner}.querySelector`,
      widenQuery,
    );
  for (const owner of ["HTMLElement", "SVGElement"] as const) {
    for (const name of ["focus", "blur"] as const) {
      scope.wrap(view[owner].prototype, `${owner}.${name}`, (original) => {
        original();
        announceFocus();
      });
    }
  }
}

/** Moves the focus, and says whether it moved or was there already. */
export function focus(el: Element, preventScroll = true): boolean {
  const before = focused();
  (el as HTMLElement).focus({ preventScroll });
  announceFocus();
  return focused() !== before || selfAndAncestors(before).includes(el);
}

export const takesFocus = (el: Element) => isFocusable(el, { displayCheck: "none" }) || !!el.shadowRoot?.delegatesFocus;

/** What pressing the pointer on el does to the focus. */
export function focusAt(el: Element): void {
  startingPoint = el;
  const target = selfAndAncestors(el).find(takesFocus);
  if (target) focus(target);
  else {
    focused().blur();
    if (el.ownerDocument !== focused().ownerDocument) viewOf(el).focus();
    announceFocus();
  }
}

function follows(el: Element, reference: Element): boolean {
  const [a, b] = [selfAndAncestors(el).reverse(), selfAndAncestors(reference).reverse()];
  const fork = a.findIndex((node, depth) => node !== b[depth]);
  const other = b[fork];
  return fork >= 0 && (!other || !!(other.compareDocumentPosition(a[fork] as Element) & 4));
}

/** https://html.spec.whatwg.org/#sequential-focus-navigation */
export function tab(backward: boolean): void {
  const from = focusedControl() ?? (isInPage(startingPoint) ? startingPoint : undefined);
  // A frame's content takes its place in the order just as a shadow root's does.
  const getShadowRoot = (el: Element) => (innerOf(el) ?? false) as ShadowRoot | false;
  const order: Element[] = tabbable(document.documentElement, { getShadowRoot });
  if (backward) order.reverse();
  const place = from ? order.indexOf(from) : -1;
  const ahead = from && place < 0 ? order.filter((el) => follows(el, from) !== backward) : order.slice(place + 1);
  const group = (el?: Element) => el && kindOf(el) === "radio" && (el as HTMLInputElement).name;
  // What a modal dialog makes inert refuses the focus.
  const next = ahead.find((el) => !(group(el) && group(el) === group(from)) && focus(el, false));
  if (!next) {
    focused().blur();
    startingPoint = undefined;
  } else if (isTag(next, "input") && next.matches(":read-write")) next.select();
}
