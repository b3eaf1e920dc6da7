import { nextTask } from "../dom/builtins";
import { elementAt, type Point } from "../dom/geometry";
import { isInPage, isTag } from "../dom/tree";
import type { Step } from "../wire.gen";
import { markHovered } from "./hover";
import { holding } from "./keyboard";
import { note } from "./notes";
import { down, hovered, isDeaf, moveTo, send, up } from "./pointer";
import { belongsTo, checkUsable, reach } from "./reach";
import { refuse } from "./target";

/** Where the pointer goes for a step: onto its target, or with no selector to its x and y. */
export function pointFor(el: Element, step: Step): Point {
  if (step.action !== "hover") checkUsable(el);
  return step.selector ? reach(el, step) : { x: step.x ?? 0, y: step.y ?? 0 };
}

/** Moves onto el, and returns what is under the pointer once the page has reacted to that. */
export async function approach(el: Element, point: Point): Promise<Element> {
  await moveTo(point);
  const hit = elementAt(point);
  // Hovering may bring up a layer that a person would press instead: a row's toolbar, a tooltip.
  if (!hit || !belongsTo(hit, el)) refuse("lost-target", el, true);
  if (isTag(hit, "iframe")) refuse("foreign-frame", hit);
  return hit === hovered()[0] ? hit : moveTo(point);
}

/** click, double_click, right_click and hover. */
export async function click(el: Element, step: Step): Promise<undefined> {
  const { action } = step;
  const point = pointFor(el, step);
  await holding(step.held, async () => {
    if (action === "hover") {
      await moveTo(point);
      return markHovered(hovered());
    }
    const hit = await approach(el, point);
    const button = action === "right_click" ? 2 : 0;
    // A page that acts on the press cancels it, and needs no click.
    const taken = await down(hit, button);
    if (button) await send(elementAt(point) ?? hit, "contextmenu", { button });
    await nextTask();
    const isThere = isInPage(hit) && !isDeaf(hit);
    const first = await up();
    const landed = first === hit || first === el || hovered().some((node) => node === el || node === hit);
    if (!taken && !button && !(isThere && landed)) note("no-click");
    if (action !== "double_click") return;
    await nextTask();
    await down(elementAt(point) ?? hit, 0, 2);
    await nextTask();
    const clicked = await up(2);
    if (clicked) await send(clicked, "dblclick", { detail: 2 });
  });
}
