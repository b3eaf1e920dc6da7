import { viewOf } from "../dom/tree";

/** The modifiers now held, which every event reports. */
export const held = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };

type Interface = "" | "Pointer" | "Mouse" | "Wheel" | "Drag" | "Keyboard" | "Input" | "Focus" | "Clipboard";

interface Options {
  relatedTarget?: Element;
  /** Properties for the page's eyes only: WebKit acts on some that an untrusted event has, and Firefox drops others. */
  shown?: object;
  [name: string]: unknown;
}

/** Sends an event made in the target's own frame. False means that the page cancelled it. */
export function dispatch(target: Node, kind: Interface, type: string, init?: Options): boolean {
  const view = viewOf(target);
  const options = { bubbles: true, cancelable: true, composed: true, view, ...held, ...init };
  // Browsers name no element of another frame here.
  if (options.relatedTarget && viewOf(options.relatedTarget) !== view) options.relatedTarget = undefined;
  const event = new view[`${kind}Event`](type, options);
  if (init?.shown)
    for (const [name, value] of Object.entries(init.shown)) Object.defineProperty(event, name, { value });
  return target.dispatchEvent(event);
}

export const dispatchChange = (el: Element) => dispatch(el, "", "change", { cancelable: false, composed: false });

/** Tells the page of a value that was picked rather than typed. */
export function dispatchPicked(el: Element): void {
  dispatch(el, "", "input", { cancelable: false });
  dispatchChange(el);
}
