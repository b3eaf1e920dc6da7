import { boxOf } from "../dom/geometry";
import { MaxRemark } from "../wire.gen";
import { containsPoint, createElement, placeBeside, placeOver, removeSoon, setIconAndLabel } from "./elements";
import type { Control, InputRouter } from "./input-router";

const DONE_ICON = "M3.5 8.5l3 3l6-7";

/**
 * Offers a field beside a picked element. It takes the focus only when the person types or presses it,
 * and it closes, keeping its text, as soon as they turn to anything else.
 */
export function askForRemark(
  router: InputRouter,
  element: Element,
  onText: (remark: string, isFinished: boolean) => void,
): void {
  const { surface } = router;
  const field = createElement("input", {
    "aria-label": "Remark on the picked element",
    placeholder: "Picked. Add a remark?",
    maxlength: `${MaxRemark}`,
    enterkeyhint: "done",
    autocomplete: "off",
    tabindex: "-1",
  });
  const done = setIconAndLabel(createElement("button", { tabindex: "-1" }), "Done", DONE_ICON);
  const note = createElement("div", { class: "note" }, field, done);
  const highlight = createElement("div", { class: "highlight" });
  const listening = new AbortController();
  const draw = () => {
    placeOver(highlight, boxOf(element));
    placeBeside(note, boxOf(element));
  };
  const close = () => {
    router.controls.delete(control);
    listening.abort();
    surface.restoreFocus();
    removeSoon(note, highlight);
    onText(field.value.trim(), true);
  };
  const control: Control = {
    containsPoint: (point) => containsPoint(note, point),
    isNative: (point) => surface.focused === field && containsPoint(field, point),
    tap: (point) => (containsPoint(done, point) ? close() : surface.takeFocus(field)),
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
    dismiss: close,
    typed: () => onText(field.value.trim(), false),
  };
  surface.layer.append(highlight, note);
  draw();
  const options = { capture: true, signal: listening.signal };
  addEventListener("scroll", draw, options);
  // A phone's keyboard takes part of the view.
  visualViewport?.addEventListener("resize", draw, options);
  addEventListener("pagehide", close, options);
  router.controls.add(control);
  // The keys of a frame never come to our window.
  if (surface.pageFocus?.matches("iframe,frame")) surface.takeFocus(field);
}
