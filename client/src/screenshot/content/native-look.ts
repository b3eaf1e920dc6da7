// Whether a control has the browser's own look. A copy keeps that look only if it is given no background or border.
import { ownElements, styleOf } from "../../dom/tree";
import { isDark } from "../copy/color-scheme";
import { backgroundCss, borderCss, declarations, edgeCss } from "../copy/styles";

export const frameCss = (style: CSSStyleDeclaration) => backgroundCss(style, true) + borderCss(style, true);

const schemeOf = (control: Element) => (isDark(control) ? "dark" : "light");

/** By kind of control, the background and border that the browser's own sheet gives it. */
const defaultFrames = new Map<string, string>();

function defaultFrameOf(control: Element, colorScheme: string): string {
  const { localName, type, size, multiple } = control as HTMLInputElement;
  const isDisabled = control.matches(":disabled");
  const isList = localName === "select" && (multiple || size > 1);
  const key = [localName, type, isDisabled, isList, colorScheme].join();
  if (!defaultFrames.has(key)) {
    // Only an element in a document has styles. A shadow root keeps the page's rules from it.
    const host = document.createElement("web-bridge-sample");
    const sample = host.attachShadow({ mode: "closed" }).appendChild(document.createElement(localName));
    if (localName === "input") sample.setAttribute("type", type);
    sample.toggleAttribute("disabled", isDisabled);
    sample.toggleAttribute("multiple", isList);
    host.style.cssText = `all:initial;display:none;color-scheme:${colorScheme}`;
    ownElements.add(host);
    document.documentElement.append(host);
    defaultFrames.set(key, frameCss(styleOf(sample)));
    host.remove();
  }
  return defaultFrames.get(key) as string;
}

/** Any background or border from a page's sheet ends the native look: https://drafts.csswg.org/css-ui/#appearance-disabling-properties */
export const looksNative = (control: Element, style: CSSStyleDeclaration): boolean =>
  style.appearance !== "none" && frameCss(style) === defaultFrameOf(control, schemeOf(control));

export const controlPaintCss = (control: Element, style: CSSStyleDeclaration): string =>
  (looksNative(control, style) ? "" : frameCss(style)) +
  edgeCss(style, true) +
  declarations(style, ["appearance", "opacity", "accent-color", "resize"]) +
  `color-scheme:${schemeOf(control)};`;
