// Firefox draws no native controls in an image, and no attribute gives a checkbox its mixed state. These are imitated.
import { tag } from "../copy/markup";
import { svgUrl } from "../copy/media";
import type { Picture } from "../copy/picture";
import { looksNative } from "./native-look";

const ACCENT = "#0060df";
const EDGE = "#8f8f9d";

/** A drawing on a 14 px grid. */
const imageOf = (shapes: string) => `url("${svgUrl(tag("svg", { viewBox: "0 0 14 14" }, shapes))}")`;
const stroke = (d: string, color: string) => tag("path", { d, fill: "none", stroke: color, "stroke-width": 2 });

function toggleShapes({ type, checked, indeterminate }: HTMLInputElement, accent: string): string {
  const isMixed = type === "checkbox" && indeterminate;
  const isOn = checked || isMixed;
  const box = { x: 0.5, y: 0.5, width: 13, height: 13, rx: type === "radio" ? 7 : 2 };
  const frame = tag("rect", { ...box, fill: isOn ? accent : "#fff", stroke: isOn ? accent : EDGE });
  if (!isOn) return frame;
  if (type === "radio") return frame + tag("circle", { cx: 7, cy: 7, r: 4.5, fill: "none", stroke: "#fff" });
  return frame + stroke(isMixed ? "M3 7h8" : "M3 7l3 3l5-6", "#fff");
}

/** Rules for a control, under "", and for its parts. There are none where the browser draws it itself. */
export function imitationOf(control: Element, style: CSSStyleDeclaration, picture: Picture): Record<string, string> {
  const input = control as HTMLInputElement;
  const isMixed = input.type === "checkbox" && input.indeterminate;
  if ((picture.support.nativeControls && !isMixed) || style.appearance === "none") return {};
  const enabledAccent = style.accentColor === "auto" ? ACCENT : style.accentColor;
  const accent = control.matches(":disabled") ? EDGE : enabledAccent;
  if (input.type === "checkbox" || input.type === "radio") {
    return { "": `appearance:none;border:0;background:${imageOf(toggleShapes(input, accent))};` };
  }
  if (input.type === "select-one" && input.size <= 1) {
    const arrow = imageOf(stroke("M3 5l4 4l4-4", style.color));
    return { "": `background:${arrow} right 4px center/12px no-repeat ${style.backgroundColor};` };
  }
  if (!looksNative(control, style)) return {};
  if (control.localName === "progress") return { "::-moz-progress-bar": `background:${accent}` };
  if (input.type !== "range") return {};
  return {
    "::-moz-range-track": `background:${EDGE};height:4px`,
    "::-moz-range-progress": `background:${accent};height:4px`,
  };
}
