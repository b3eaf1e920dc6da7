// The mouse, as https://w3c.github.io/pointerevents/ orders its events.

import { boxOf, clientPoint, elementAt, type Point } from "../dom/geometry";
import { HOVER_MARK } from "../dom/hover-mark";
import type { viewOf } from "../dom/tree";
import { enclosing, isInPage, kindOf, selfAndAncestors } from "../dom/tree";
import type { Scope } from "../instrument/scope";
import { placeCaret } from "./caret";
import { lightDismiss, slide } from "./controls";
import { isTextField, selectedText } from "./editing";
import { dispatch, dispatchChange } from "./events";
import { announceFocus, focusAt } from "./focus";

const POINTER_ID = 1;

let at: Point = { x: 0, y: 0 };
/** The element under the pointer, then its ancestors, as each kind of event last reported. */
const over = { pointer: [] as Element[], mouse: [] as Element[] };
/** The press in progress. `silent` says that pointerdown was cancelled, which holds back the mouse events. */
let pressed:
  | { path: Element[]; button: number; silent?: boolean; slider?: HTMLInputElement; from?: string }
  | undefined;
let captor: Element | undefined;
let nextCaptor: Element | undefined;

export const hovered = () => over.pointer;

/** Browsers keep clicks and mouse buttons from disabled controls. */
export const isDeaf = (el: Element) => enclosing(el, ":is(button,input,select,textarea):disabled");

/** Sends an event at the pointer's place. Async, so that the page's microtasks run before the next one. */
export async function send(el: Element, type: string, init?: object): Promise<boolean> {
  const isMouse = /^mouse|dbl/.test(type);
  if (/mouse(down|up)|click/.test(type) && isDeaf(el)) return false;
  const isPointer = type.includes("pointer");
  const [clientX, clientY] = clientPoint(el, at).map((value) => (isPointer ? value : Math.floor(value)));
  const kind = isMouse ? "Mouse" : type === "wheel" ? "Wheel" : /^dr/.test(type) ? "Drag" : "Pointer";
  const allowed = dispatch(el, kind, type, {
    clientX,
    clientY,
    screenX: screenX + at.x,
    screenY: screenY + at.y,
    button: isPointer ? -1 : 0,
    buttons: pressed ? pressed.button || 1 : 0,
    pressure: pressed ? 0.5 : 0,
    pointerId: POINTER_ID,
    pointerType: "mouse",
    isPrimary: isPointer,
    ...init,
  });
  announceFocus();
  return allowed;
}

/** The browser knows nothing of our pointer, so it would ignore or refuse a capture of it. */
export function watchCapture(scope: Scope, { Element: { prototype } }: ReturnType<typeof viewOf>): void {
  scope.wrap(prototype, "Element.setPointerCapture", (original, [id], el) => {
    if (id !== POINTER_ID) original();
    else if (pressed) nextCaptor = el;
  });
  scope.wrap(prototype, "Element.releasePointerCapture", (original, [id], el) => {
    if (id !== POINTER_ID) original();
    else if (nextCaptor === el) nextCaptor = undefined;
  });
  scope.wrap(prototype, "Element.hasPointerCapture", (original, [id], el) =>
    id === POINTER_ID ? nextCaptor === el : original(),
  );
}

async function cross(el?: Element, devices: (keyof typeof over)[] = ["pointer", "mouse"]): Promise<void> {
  const direct = { bubbles: false, cancelable: false, composed: false };
  for (const device of devices) {
    const [last] = over[device];
    if (el === last) continue;
    const from = isInPage(last) ? last : undefined;
    const before = over[device].filter(isInPage);
    const path = selfAndAncestors(el);
    over[device] = path;
    if (from) await send(from, `${device}out`, { relatedTarget: el });
    for (const node of before.filter((old) => !path.includes(old))) {
      node.removeAttribute(HOVER_MARK);
      await send(node, `${device}leave`, { ...direct, relatedTarget: el });
    }
    if (el) await send(el, `${device}over`, { relatedTarget: from });
    for (const node of path.filter((next) => !before.includes(next)).reverse()) {
      await send(node, `${device}enter`, { ...direct, relatedTarget: from });
    }
  }
}

/** Applies a pending capture, and returns the element that the next event goes to. */
async function aim(): Promise<Element> {
  if (!isInPage(nextCaptor)) nextCaptor = undefined;
  if (captor !== nextCaptor) {
    if (captor) await send(captor, "lostpointercapture", { cancelable: false });
    captor = nextCaptor;
    if (captor) {
      await cross(captor);
      await send(captor, "gotpointercapture", { cancelable: false });
    }
  }
  const el = captor ?? elementAt(at) ?? document.documentElement;
  await cross(el);
  return el;
}

function dragSlider(): void {
  const slider = pressed?.slider;
  if (!slider) return;
  const { x, width, height } = boxOf(slider);
  // The thumb, about as wide as the control is high, stays inside the track.
  if (slide(slider, (at.x - x - height / 2) / (width - height))) dispatch(slider, "", "input", { cancelable: false });
}

/** Moves the pointer without events, as during a drag and drop. */
export function place(point: Point): void {
  at = point;
}

export async function moveTo(point: Point): Promise<Element> {
  const movement = { movementX: point.x - at.x, movementY: point.y - at.y };
  at = point;
  const el = await aim();
  await send(el, "pointermove", movement);
  if (!pressed?.silent) await send(el, "mousemove", movement);
  dragSlider();
  return el;
}

/** Presses a button on el, which is under the pointer. Returns the event that the page cancelled, if any. */
export async function down(el: Element, button = 0, detail = 1): Promise<"pointerdown" | "mousedown" | undefined> {
  const press: typeof pressed = { path: selfAndAncestors(el), button };
  pressed = press;
  press.silent = !(await send(el, "pointerdown", { button }));
  // If that removed el, the rest goes to the nearest ancestor that is left.
  const target = press.path.find(isInPage) ?? el;
  // WebKit would open the list, which no script can close again.
  const init = kindOf(target) === "select" && !button ? { button: 1, shown: { button, which: 1 } } : { button };
  if (press.silent) return "pointerdown";
  if (!(await send(target, "mousedown", { ...init, detail }))) return "mousedown";
  const selected = () => isTextField(target) && selectedText(target);
  const before = selected();
  focusAt(target);
  // A field that selects its text on focus keeps that selection.
  if (selected() && selected() !== before) return;
  if (kindOf(target) === "range" && !button) {
    press.slider = target as HTMLInputElement;
    press.from = press.slider.value;
    dragSlider();
  } else if (!button && !enclosing(target, "button,select,a[href]:read-only")) {
    placeCaret(target, ...clientPoint(target, at), detail);
  }
}

/** Releases the button, and returns the element that was clicked, if any. */
export async function up(detail = 1): Promise<Element | undefined> {
  const el = await aim();
  const { path = [], button, silent, slider, from } = pressed ?? {};
  const captured = captor;
  pressed = undefined;
  lightDismiss(el, ...clientPoint(el, at));
  await send(el, "pointerup", { button });
  if (!silent) await send(el, "mouseup", { button, detail });
  if (slider && slider.value !== from) dispatchChange(slider);
  if (captor) await send(captor, "lostpointercapture", { button, cancelable: false });
  captor = nextCaptor = undefined;
  const clicked =
    captured ?? (isInPage(path[0]) ? selfAndAncestors(el).find((node) => path.includes(node)) : undefined);
  if (clicked) await send(clicked, button ? "auxclick" : "click", { button, detail });
  if (captured) await aim();
  return clicked;
}

/** Ends the pointer's events, as the start of a drag and drop does. */
export async function cancel(el: Element): Promise<void> {
  await send(el, "pointercancel", { cancelable: false });
  captor = nextCaptor = undefined;
  await cross(undefined, ["pointer"]);
}

export function release(): void {
  pressed = captor = nextCaptor = undefined;
}
