import { boxOf, elementAt, type Point } from "../dom/geometry";
import { isVisible, selfAndAncestors, viewOf } from "../dom/tree";
import { nextFrame, pause } from "../instrument/pacing";
import { findOne } from "../outline/selectors/find";
import type { Step } from "../wire.gen";
import { approach, pointFor } from "./click";
import { holding } from "./keyboard";
import { note } from "./notes";
import { cancel, down, moveTo, place, release, send, up } from "./pointer";
import { isScrollPending, reveal } from "./scrolling";
import { refuse } from "./target";

/** Moves on the way. Libraries start a drag after a few, and look for the drop target on the later ones. */
const MOVES = 10;
/** The time that a move stands for. Libraries throttle a drag with short timers, and poll for its target. */
const MOVE_MS = 200;

/** A drag and drop's data, and the element that it is over: https://html.spec.whatwg.org/#drag-and-drop-processing-model */
export function carry(el: Element, effectAllowed: string) {
  const dataTransfer = new (viewOf(el).DataTransfer)();
  // On a DataTransfer that a script made, these two ignore what the page assigns.
  Object.defineProperties(dataTransfer, {
    effectAllowed: { value: effectAllowed, writable: true },
    dropEffect: { value: "none", writable: true },
  });
  let over: Element | undefined;
  let accepted = false;
  const emit = (target: Element, type: string, init?: object) =>
    send(target, type, { shown: { dataTransfer }, ...init });
  return {
    dataTransfer,
    emit,
    async moveTo(point: Point) {
      place(point);
      const from = over;
      over = elementAt(point);
      const allowed = /copy|move|link/i.exec(dataTransfer.effectAllowed)?.[0] ?? "copy";
      dataTransfer.dropEffect = allowed.toLowerCase() as "copy";
      if (over && over !== from) await emit(over, "dragenter", { relatedTarget: from });
      if (from && over !== from) await emit(from, "dragleave", { relatedTarget: over, cancelable: false });
      accepted = !!over && !(await emit(over, "dragover")) && `${dataTransfer.dropEffect}` !== "none";
    },
    /** Lets go, and says whether the element under the pointer took the drop. */
    async drop() {
      release();
      if (!accepted) dataTransfer.dropEffect = "none";
      if (over) await emit(over, accepted ? "drop" : "dragleave", { cancelable: accepted });
      return accepted;
    },
  };
}

function middleOf(el: Element): Point {
  const middle = () => {
    const { x, y, width, height } = boxOf(el);
    return { x: x + width / 2, y: y + height / 2 };
  };
  const { x, y } = middle();
  const showing = elementAt({ x, y });
  // Whatever else shows there may be the dragged thing itself; an ancestor means that el is scrolled away.
  if (!showing || (showing !== el && selfAndAncestors(el).includes(showing))) reveal(el, "center");
  return middle();
}

export async function drag(el: Element, step: Step): Promise<undefined> {
  const destination = step.to ? findOne(step.to) : undefined;
  if (destination && !isVisible(destination)) refuse("invisible", destination, true);
  const start = pointFor(el, step);
  await holding(step.held, async () => {
    const hit = await approach(el, start);
    const source =
      (await down(hit)) !== "mousedown" && selfAndAncestors(hit).find((node) => (node as HTMLElement).draggable);
    await pause(MOVE_MS);
    if (source) await moveTo({ x: start.x, y: start.y + 1 });
    let carried = source ? carry(source, "uninitialized") : undefined;
    if (source && carried && (await carried.emit(source, "dragstart"))) await cancel(hit);
    else carried = undefined;
    const end = destination ? middleOf(destination) : { x: start.x + (step.dx ?? 0), y: start.y + (step.dy ?? 0) };
    while (isScrollPending()) await nextFrame();
    // The last move is made twice, as a hand rests before it lets go.
    for (let move = 1; move <= MOVES + 1; move++) {
      const part = Math.min(move / MOVES, 1);
      const point = { x: start.x + (end.x - start.x) * part, y: start.y + (end.y - start.y) * part };
      await pause(MOVE_MS);
      if (source && carried) {
        await carried.emit(source, "drag");
        await carried.moveTo(point);
      } else await moveTo(point);
    }
    await pause(MOVE_MS);
    if (!source || !carried) return up();
    if (!(await carried.drop())) note("no-drop");
    await carried.emit(source, "dragend", { cancelable: false });
  });
}
