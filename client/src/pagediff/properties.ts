// Which computed values are read. Reading all of them for every style would take ten times as long.
import { ownElements, styleOf } from "../dom/tree";
import { longhandsOf } from "../styles/declarations";

const longhandsIn = (names: string) => names.split(" ").flatMap(longhandsOf);

const SET_FOR_TEXT = longhandsIn(
  "display margin padding color background-color font-size font-weight font-style font-family text-align " +
    "vertical-align text-decoration-line list-style-type cursor white-space",
);
const SET_FOR_WIDGETS = SET_FOR_TEXT.concat(
  longhandsIn(
    "border-width border-style border-color border-radius overflow position box-sizing appearance line-height " +
      "letter-spacing word-spacing text-transform text-indent text-shadow border-collapse border-spacing resize",
  ),
);
const SET_FOR_SVG = longhandsIn("display overflow fill stroke stroke-width opacity");
const WIDGET = /^(button|input|select|textarea|fieldset|dialog|table|hr|iframe|img|video|canvas|progress|meter)$/;

/** The longhands that the browser's own sheet, an attribute or an unreadable sheet is likely to set. */
export function setWithoutRules(element: Element, hasUnreadableSheets: boolean): string[] {
  const tag = element.localName;
  if ("ownerSVGElement" in element) return SET_FOR_SVG;
  if (hasUnreadableSheets || WIDGET.test(tag) || element.hasAttribute("popover")) return SET_FOR_WIDGETS;
  return tag === "div" || tag === "span" ? ["display"] : SET_FOR_TEXT;
}

const SIDES = ["top", "right", "bottom", "left"];

/** What to read for a declared longhand. A logical one may stand for any physical one of its family. */
export function physicalLonghands(name: string): string[] {
  if (name.startsWith("--")) return [];
  if (name === "all") return SET_FOR_WIDGETS;
  const side = /^(.*)-(?:block|inline)-(?:start|end)(.*)$/.exec(name);
  if (side) return SIDES.map((each) => `${side[1]}-${each}${side[2]}`.replace("inset-", ""));
  const size = /^(min-|max-|)(?:block|inline)-size$/.exec(name);
  if (size) return [`${size[1]}width`, `${size[1]}height`];
  return /^border-(start|end)-/.test(name) ? longhandsOf("border-radius") : [name];
}

export const isSize = (name: string) => name === "width" || name === "height";
export const isInset = (name: string) => SIDES.includes(name);

/** Whether a longhand can change no box but that of its own element and those in it. */
export const leavesFlowAlone = (name: string) =>
  /color|shadow|^(background|outline|text-decoration|opacity|cursor|trans|rotate|scale|filter|fill|stroke|z-index)/.test(
    name,
  );

let initialValues: Map<string, string> | undefined;

export function initialValueOf(name: string): string {
  if (!initialValues) {
    const host = document.createElement("div");
    const probe = host.attachShadow({ mode: "closed" }).appendChild(document.createElement("div"));
    ownElements.add(host);
    host.style.setProperty("display", "none", "important");
    probe.style.setProperty("all", "initial");
    document.documentElement.append(host);
    const style = styleOf(probe);
    initialValues = new Map([...style].map((each) => [each, style.getPropertyValue(each)]));
    for (const each of longhandsIn("background mask font")) initialValues.set(each, style.getPropertyValue(each));
    host.remove();
  }
  return initialValues.get(name) ?? "";
}
