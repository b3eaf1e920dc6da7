import { boxOf } from "../dom/geometry";
import { MaxRemark } from "../wire.gen";
import { cover, dress, holds, make, putBeside, retire } from "./draw";
import type { Control, Gate } from "./gate";

const DONE_ICON = "M3.5 8.5l3 3l6-7";

/**
 * Offers a field beside a picked element. It takes the focus only when the person types or presses it,
 * and it closes, keeping its text, as soon as they turn to anything else. Returns a function that reads the text.
 */
export function askForRemark(gate: Gate, element: Element, onClose: () => void): () => string {
  const { surface } = gate;
  const field = make("input", {
    "aria-label": "Remark on the picked element",
    placeholder: "Picked. Add a remark?",
    maxlength: `${MaxRemark}`,
    enterkeyhint: "done",
    autocomplete: "off",
    tabindex: "-1",
  });
  const done = dress(make("button", { tabindex: "-1" }), "Done", DONE_ICON);
  const note = make("div", { class: "note" }, field, done);
  const highlight = make("div", { class: "highlight" });
  const draw = () => {
    cover(highlight, boxOf(element));
    putBeside(note, boxOf(element));
  };
  const close = () => {
    gate.controls.delete(control);
    removeEventListener("scroll", draw, true);
    surface.giveFocusBack();
    retire(note, highlight);
    onClose();
  };
  const control: Control = {
    holds: (point) => holds(note, point),
    isNative: (point) => surface.focused === field && holds(field, point),
    tap: (point) => (holds(done, point) ? close() : surface.takeFocus(field)),
    key(event) {
      const { key, isComposing, altKey, ctrlKey, metaKey, repeat } = event;
      if (/^(Enter|Escape|Tab)$/.test(key) && !isComposing) {
        event.preventDefault();
        if (key === "Escape") field.value = "";
        if (!repeat) close();
        return true;
      }
      // A key that is kept from the page must not edit its focused field either. Shortcuts stay the page's.
      if (key === "v" || altKey || !(ctrlKey || metaKey)) surface.takeFocus(field);
      return surface.focused === field;
    },
    leave: close,
  };
  surface.layer.append(highlight, note);
  draw();
  addEventListener("scroll", draw, true);
  gate.controls.add(control);
  // The keys of a frame never come to our window.
  if (surface.pageFocus?.matches("iframe,frame")) surface.takeFocus(field);
  return () => field.value.trim();
}
