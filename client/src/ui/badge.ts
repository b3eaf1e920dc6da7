// Puts the badge together. Its timers serve only the eye, so a hidden tab may stall them.

import { setTimer } from "../dom/builtins";
import { ui } from "../link/person";
import { targetListener } from "../outline/selectors/find";
import { Gate } from "./gate";
import { marker } from "./marks";
import { Pill } from "./pill";
import { Surface } from "./surface";

/** The badge waits no longer than this for a page to load, and again for it to be idle. */
const PATIENCE_MS = 2000;

type LoadPicker = () => Promise<typeof import("../lazy/picker")>;

let isStarted = false;

export async function start(loadPicker: LoadPicker): Promise<void> {
  // An SVG or XML document has no place for it, and in an editable one it would become content.
  if (isStarted || document.contentType !== "text/html" || document.designMode === "on") return;
  isStarted = true;
  await pageAtRest();
  const surface = new Surface();
  const gate = new Gate(surface);
  let stopPicking: (() => void) | undefined;
  const pill = new Pill(surface, async () => {
    const picker = await loadPicker().catch(() => {}); // The link has dropped, which the badge shows.
    if (stopPicking) return stopPicking();
    stopPicking = picker?.startPicking(gate, () => {
      stopPicking = undefined;
      pill.draw(false);
    });
    pill.draw(!!stopPicking);
  });
  gate.controls.add(pill);
  ui.onInput = gate.hear;
  ui.onLink = () => pill.draw();
  ui.onStep = () => surface.suspendFocus();
  targetListener.found = marker(surface.layer);
}

/** A framework that hydrates the whole document must not meet our element in it. */
async function pageAtRest(): Promise<void> {
  if (document.readyState === "loading") await new Promise((go) => addEventListener("DOMContentLoaded", go, true));
  if (document.readyState !== "complete") {
    await new Promise((go) => {
      addEventListener("load", go);
      setTimer(go, PATIENCE_MS);
    });
  }
  await new Promise((go) =>
    "requestIdleCallback" in window ? requestIdleCallback(go, { timeout: PATIENCE_MS }) : setTimer(go, 100),
  );
}
