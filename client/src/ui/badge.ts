// Puts the badge together. Its timers are only for display, so a hidden tab may stall them.

import { setTimer } from "../dom/builtins";
import { modelsInput, person } from "../instrument/person";
import { ui } from "../link/person";
import { targetListener } from "../outline/selectors/find";
import { InputRouter } from "./input-router";
import { createMarker } from "./marks";
import { Pill } from "./pill";
import { Surface } from "./surface";

/** The badge waits no longer than this for a page to load, and again for it to be idle. */
const MAX_WAIT_MS = 2000;

type LoadPicker = () => Promise<typeof import("../lazy/picker")>;

let isStarted = false;

export async function start(loadPicker: LoadPicker): Promise<void> {
  // An SVG or XML document has no place for it, and in an editable one it would become content.
  if (isStarted || document.contentType !== "text/html" || document.designMode === "on") return;
  isStarted = true;
  await pageIdle();
  const surface = new Surface();
  const router = new InputRouter(surface);
  let stopPicking: (() => void) | undefined;
  const pill = new Pill(surface, async () => {
    const picker = await loadPicker().catch(() => {}); // The link has dropped, which the badge shows.
    if (stopPicking) return stopPicking();
    stopPicking = picker?.startPicking(router, () => {
      stopPicking = undefined;
      pill.draw(false);
    });
    pill.draw(!!stopPicking);
  });
  router.controls.add(pill);
  ui.onInput = router.onInput;
  ui.onLink = () => pill.draw();
  modelsInput.beforePointer = () => surface.ignorePointerBriefly();
  person.releaseFocus = () => surface.suspendFocus();
  targetListener.found = createMarker(surface.layer);
}

/** A framework that hydrates the whole document must not meet our element in it. */
async function pageIdle(): Promise<void> {
  if (document.readyState === "loading")
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve, true));
  if (document.readyState !== "complete") {
    await new Promise((resolve) => {
      addEventListener("load", resolve);
      setTimer(resolve, MAX_WAIT_MS);
    });
  }
  await new Promise((resolve) =>
    "requestIdleCallback" in window ? requestIdleCallback(resolve, { timeout: MAX_WAIT_MS }) : setTimer(resolve, 100),
  );
}
