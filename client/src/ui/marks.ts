import { boxOf } from "../input/hit";
import { clearTimer, onFrame, setTimer } from "../page/builtins";
import { cover, make } from "./draw";

const SHOWN_MS = 700;

/** Returns a function that rings an element for a moment. It measures in the next frame, so a call pays for no layout. */
export function marker(layer: HTMLElement): (element: Element) => void {
  const ring = make("div", { class: "mark" });
  let latest: Element | undefined;
  let removal = 0;
  const draw = () => {
    if (latest?.isConnected && latest.checkVisibility()) {
      cover(ring, boxOf(latest));
      layer.append(ring);
      clearTimer(removal);
      removal = setTimer(() => ring.remove(), SHOWN_MS);
    }
    latest = undefined;
  };
  return (element) => {
    if (document.hidden) return;
    if (!latest) onFrame(draw);
    latest = element;
  };
}
