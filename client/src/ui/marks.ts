import { clearTimer, setTimer } from "../dom/builtins";
import { boxOf } from "../dom/geometry";
import { createElement, placeOver } from "./elements";

const SHOWN_MS = 700;
/** Long enough for most calls to end first. Painting the ring in the middle of one would hold it up. */
const DELAY_MS = 50;

/** Returns a function that rings an element for a moment. */
export function createMarker(layer: HTMLElement): (element: Element) => void {
  const ring = createElement("div", { class: "mark" });
  let latest: Element | undefined;
  let removal = 0;
  const draw = () => {
    if (latest?.isConnected && latest.checkVisibility()) {
      placeOver(ring, boxOf(latest));
      if (!ring.isConnected) layer.append(ring);
      clearTimer(removal);
      removal = setTimer(() => ring.remove(), SHOWN_MS);
    }
    latest = undefined;
  };
  return (element) => {
    if (document.hidden) return;
    if (!latest) setTimer(draw, DELAY_MS);
    latest = element;
  };
}
