// A blank frame has every built-in as the browser made it. One is opened only when the page has replaced one that we need.

interface BlankFrame {
  view: Window;
  host: Element;
}

const { getOwnPropertyDescriptor, getPrototypeOf } = {}.constructor as ObjectConstructor;

/** The document's own properties may be named elements, so its members come from its prototype. */
const documentPrototype = getPrototypeOf(document);

function openFrame(): BlankFrame {
  const createElement = (tag: string) => documentPrototype.createElement.call(document, tag);
  const host: HTMLElement = createElement("web-bridge-frame");
  const frame: HTMLIFrameElement = createElement("iframe");
  host.style.setProperty("display", "none", "important");
  // In a shadow root, the frame is not among window.frames, and the page does not hear it load.
  host.attachShadow({ mode: "closed" }).appendChild(frame);
  documentPrototype.__lookupGetter__("documentElement").call(document).appendChild(host);
  return { view: frame.contentWindow as Window, host };
}

/** A window's own global, or a method that it inherits from EventTarget. */
export function descriptorIn(view: Window, name: string): PropertyDescriptor | undefined {
  const isInherited = name === "addEventListener" || name === "removeEventListener" || name === "dispatchEvent";
  return isInherited ? { value: getPrototypeOf(view)[name] } : getOwnPropertyDescriptor(view, name);
}

let removedView: Window | undefined;

/** A global of a frame that is removed at once. Its methods and getters still work on this page's objects. */
export function fromBlankFrame(name: string): PropertyDescriptor | undefined {
  let frame: BlankFrame | undefined;
  try {
    // A removed frame may no longer make the globals that it had not been asked for.
    const known = removedView && descriptorIn(removedView, name);
    if (known?.value ?? known?.get) return known;
    frame = openFrame();
    const descriptor = descriptorIn(frame.view, name);
    removedView = frame.view;
    return descriptor;
  } catch {
    return undefined; // In a sandbox, a new frame has another origin.
  } finally {
    frame?.host.parentNode?.removeChild(frame.host);
  }
}

let lastingFrame: BlankFrame | undefined;

/** A global of a frame that stays in the page, for a class whose objects stop working with their frame. */
export function fromLastingFrame(name: string): new (...args: unknown[]) => object {
  if (!lastingFrame?.host.isConnected) lastingFrame = openFrame();
  return descriptorIn(lastingFrame.view, name)?.value;
}
