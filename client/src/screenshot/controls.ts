// Form controls keep their tags, so that the browser draws them, and get their state as attributes.
import { isTag, ownElements, styleOf } from "../dom/tree";
import { MASK } from "../journal/secrets";
import { fieldValue } from "../outline/value";
import { type Attributes, escapeXml, tag } from "./markup";
import type { Picture } from "./picture";
import { isDark } from "./region";
import { rulesIn } from "./sheets";
import type { BoxMarkup } from "./space";
import { backgroundCss, borderCss, declarations, edgeCss, lineCss, overflowCss, pixelsOf } from "./styles";
import { fontCss, languageOf } from "./text";

export const isControl = (element: Element): boolean =>
  /^(input|textarea|select|progress|meter)$/.test(element.localName);

const frameCss = (style: CSSStyleDeclaration) => backgroundCss(style, true) + borderCss(style, true);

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
    const host = document.createElement("web-bridge");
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
  declarations(style, ["appearance", "accent-color", "resize"]) +
  `color-scheme:${schemeOf(control)};`;

const PART_SELECTOR = /^(.*)(::(?:-webkit-(?!scrollbar|input-placeholder)|-moz-(?!placeholder|selection))[\w-]+)$/;

function partRulesIn(root: Document | ShadowRoot, picture: Picture) {
  return (picture.cached(rulesIn, root).rules as CSSStyleRule[]).flatMap((rule) => {
    const { selectorText } = rule;
    if (!selectorText?.includes("::-")) return [];
    return selectorText.split(/, (?![^(]*\))/).flatMap((selector) => {
      const [, owner, pseudo] = PART_SELECTOR.exec(selector) ?? [];
      return pseudo ? { owner: owner?.replace(/(^| )$/, "$1*") ?? "*", pseudo, css: rule.style.cssText } : [];
    });
  });
}

/** The parts of a slider or a bar have no computed styles, so the page's rules for them are copied. */
function partRulesOf(control: Element, style: CSSStyleDeclaration, picture: Picture): Record<string, string> {
  const rules: Record<string, string> = {};
  if (!control.matches("progress,meter,[type=range],[type=color],[type^=date],[type=time]")) return rules;
  for (const { owner, pseudo, css } of picture.cached(partRulesIn, control.getRootNode() as Document)) {
    if (!CSS.supports(`selector(${owner})`) || !control.matches(owner)) continue;
    const variables = (css.match(/--[\w-]+/g) ?? []).filter((name) => style.getPropertyValue(name));
    const inPixels = css.replace(
      /([\d.]+)rem\b/g,
      (_, size) => `${size * pixelsOf(styleOf(control.ownerDocument.documentElement), "font-size")}px`,
    );
    rules[pseudo] = (rules[pseudo] ?? "") + declarations(style, variables) + inPixels;
  }
  return rules;
}

/** A secret is drawn as dots, also where the page shows it. */
export const shownValueOf = (field: HTMLInputElement | HTMLTextAreaElement) =>
  fieldValue(field) === MASK ? "•".repeat(field.value.length) : field.value;

function inputAttributes(input: HTMLInputElement, picture: Picture): Attributes {
  const { type, checked, min, max, step, placeholder, alt } = input;
  const value = shownValueOf(input);
  if (type === "file" && input.files?.length) picture.miss("state", input);
  const { appearance, opacity } = styleOf(input);
  if (type === "checkbox" && input.indeterminate && appearance !== "none" && opacity !== "0")
    picture.miss("state", input);
  const hasDefaultLabel = /^(submit|reset)$/.test(type) && !input.hasAttribute("value");
  const src = type === "image" && picture.embed(input.src);
  const isMasked = value !== input.value;
  return {
    type: isMasked ? "text" : type,
    value: !hasDefaultLabel && value,
    checked,
    min,
    max,
    step,
    placeholder,
    alt,
    src,
  };
}

/** The options in view: of a closed select, the one that it shows. */
function optionsOf(select: HTMLSelectElement, picture: Picture): string {
  const copy = (option: HTMLOptionElement) => {
    const style = styleOf(option);
    const css = option.selected ? "" : declarations(style, ["color", "background-color"]);
    const name = picture.classOf(option, css + declarations(style, ["padding", "display"]));
    return tag("option", { class: name, selected: option.selected }, escapeXml(option.label));
  };
  if (!select.multiple && select.size <= 1) {
    const shown = select.options[select.selectedIndex];
    return shown ? tag("option", {}, escapeXml(shown.label)) : "";
  }
  const rows = select.querySelectorAll("option:not([hidden]),optgroup");
  const rowHeight = Math.min(select.scrollHeight / rows.length, 2 * pixelsOf(styleOf(select), "font-size"));
  const first = Math.round((select.scrollTop / select.scrollHeight) * rows.length);
  return [...rows]
    .slice(first, first + Math.ceil(select.clientHeight / rowHeight) * 2)
    .map((row) => (isTag(row, "option") ? copy(row) : tag("optgroup", { label: row.getAttribute("label") })))
    .join("");
}

/** `css` has the styles that the control shares with any box. `text` replaces a text area's. */
export function copyControl(
  control: Element,
  css: string,
  pseudos: Record<string, string>,
  picture: Picture,
  text?: string,
): BoxMarkup {
  const style = styleOf(control);
  const rules = { ...pseudos, ...partRulesOf(control, style, picture) };
  if (control.matches(":placeholder-shown")) {
    const placeholder = styleOf(control, "::placeholder");
    rules["::placeholder"] = `${fontCss(control, placeholder, picture)}opacity:${placeholder.opacity}`;
  }
  if (control.matches("[type=file]")) {
    const button = styleOf(control, "::file-selector-button");
    const frame = button.borderStyle === "outset" ? "" : frameCss(button);
    rules["::file-selector-button"] =
      frame + fontCss(control, button, picture) + declarations(button, ["display", "padding", "margin", "line-height"]);
  }
  let own = overflowCss(style) + controlPaintCss(control, style) + fontCss(control, style, picture) + lineCss(style);
  let attributes: Attributes;
  let content = "";
  if (isTag(control, "input")) {
    attributes = inputAttributes(control, picture);
    if (control.scrollLeft) own += `text-indent:${-Math.abs(control.scrollLeft)}px;`;
  } else if (isTag(control, "textarea")) {
    attributes = { placeholder: control.placeholder };
    content = escapeXml(text ?? shownValueOf(control));
  } else if (isTag(control, "select")) {
    attributes = { multiple: control.multiple, size: control.size || undefined };
    content = optionsOf(control, picture);
  } else {
    attributes = Object.fromEntries(
      ["value", "min", "max", "low", "high", "optimum"].map((name) => [name, control.getAttribute(name)]),
    );
  }
  const shared = {
    class: picture.classOf(control, css + own, rules),
    disabled: control.matches(":disabled"),
    lang: languageOf(control),
  };
  return (geometry) => tag(control.localName, { ...attributes, ...shared, style: geometry }, content);
}
