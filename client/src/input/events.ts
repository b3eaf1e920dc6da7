import { viewOf } from "../page/tree";

/** The modifiers now held, which every event reports. */
export const held = { shiftKey: false, ctrlKey: false, altKey: false, metaKey: false };

type Interface = "" | "Pointer" | "Mouse" | "Wheel" | "Drag" | "Keyboard" | "Input" | "Focus" | "Clipboard";

type Options = { relatedTarget?: Element; [name: string]: unknown };

/** Sends an event made in the target's own frame. False means that the page cancelled it. */
export function dispatch(target: Node, kind: Interface, type: string, init?: Options): boolean {
  const view = viewOf(target);
  const { charCode, clipboardData, dataTransfer, ...rest } = init ?? {};
  const options = { bubbles: true, cancelable: true, composed: true, view, ...held, ...rest };
  // Browsers name no element of another frame here.
  if (options.relatedTarget && viewOf(options.relatedTarget) !== view) options.relatedTarget = undefined;
  const event = new view[`${kind}Event`](type, options);
  // These are shown to the page only. Firefox drops such data from the options, and WebKit would act on a charCode.
  for (const [name, value] of Object.entries({ charCode, clipboardData, dataTransfer })) {
    if (value) Object.defineProperty(event, name, { value });
  }
  return target.dispatchEvent(event);
}

export const dispatchChange = (el: Element) => dispatch(el, "", "change", { cancelable: false, composed: false });

/** Tells the page of a value that was picked rather than typed. */
export function dispatchPicked(el: Element): void {
  dispatch(el, "", "input", { cancelable: false });
  dispatchChange(el);
}
