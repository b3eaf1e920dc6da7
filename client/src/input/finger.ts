// https://w3c.github.io/touch-events/, with the mouse events and the scrolling that a browser makes of a touch.

import { clientPoint, elementAt, type Point } from "../dom/geometry";
import { isInPage, selfAndAncestors, styleOf, viewOf } from "../dom/tree";
import { lightDismiss } from "./dismiss";
import { LEFT_BUTTON, Pointer, type Press } from "./pointer";
import { scrollBy, scrollersOf } from "./scrolling";
import { WeakPath } from "./weak-path";

/** A finger that moves no further than this, in CSS pixels, still taps. */
export const TAP_RADIUS = 15;

export const hasCoarsePointer = () => matchMedia("(pointer: coarse)").matches;

type Axis = "x" | "y";

/** https://w3c.github.io/pointerevents/#determining-supported-direct-manipulation-behavior */
function allowsPanning(element: Element, axis: Axis): boolean {
  const path = selfAndAncestors(element);
  const [scroller] = scrollersOf(element);
  const deciding = scroller ? path.slice(0, path.indexOf(scroller) + 1) : path;
  const allowing = axis === "x" ? /auto|manipulation|pan-(x|left|right)/ : /auto|manipulation|pan-(y|up|down)/;
  return deciding.every((ancestor) => allowing.test(styleOf(ancestor).touchAction));
}

export class Finger extends Pointer {
  protected readonly id = 2;
  protected readonly type = "touch";
  protected readonly pointerPath = new WeakPath();
  /** All touch events go to the element first touched, even once it is removed. */
  #touched: Element = document.documentElement;
  #start = this.point;
  #hasMoved = false;
  /** Set once the browser has taken the touch for scrolling. */
  #pan?: { scroller?: Element };

  async down(element: Element, button = LEFT_BUTTON): Promise<Press> {
    const press: Press = { path: selfAndAncestors(element), button: LEFT_BUTTON };
    this.press = press;
    this.#touched = this.pendingCaptor = element;
    this.#start = this.point;
    // The other button stands for a long press, which is no tap either.
    this.#hasMoved = button !== LEFT_BUTTON;
    await this.enter(element);
    press.skipsMouseEvents = !(await this.send(element, "pointerdown", { button: LEFT_BUTTON }));
    press.skipsDefault = !(await this.#sendTouch("touchstart"));
    if (!press.skipsDefault) this.grabSlider(press, element);
    return press;
  }

  async moveTo(point: Point): Promise<Element> {
    const from = this.point;
    this.place(point);
    const { press } = this;
    if (!press) return elementAt(point) ?? document.documentElement;
    const [dx, dy] = [point.x - this.#start.x, point.y - this.#start.y];
    const isStill = point.x === from.x && point.y === from.y;
    if (isStill) return this.#touched;
    if (this.#pan) {
      await this.#sendTouch("touchmove", false);
      if (this.#pan.scroller) scrollBy(this.#pan.scroller, from.x - point.x, from.y - point.y);
      return this.#touched;
    }
    const target = await this.updateTarget();
    await this.send(target, "pointermove", { movementX: point.x - from.x, movementY: point.y - from.y });
    const leavesTap = !this.#hasMoved && Math.hypot(dx, dy) > TAP_RADIUS;
    this.#hasMoved ||= leavesTap;
    if (!this.#hasMoved && !press.skipsDefault) return target;
    const isAllowed = (await this.#sendTouch("touchmove")) && !press.skipsDefault;
    this.dragSlider();
    const axis = Math.abs(dx) > Math.abs(dy) ? "x" : "y";
    if (leavesTap && isAllowed && !press.slider && allowsPanning(this.#touched, axis)) {
      const [scroller] = scrollersOf(this.#touched, axis === "x", axis === "y");
      this.#pan = { scroller };
      await this.cancel(target);
      const beyondTap = 1 - TAP_RADIUS / Math.hypot(dx, dy);
      if (scroller) scrollBy(scroller, -dx * beyondTap, -dy * beyondTap);
    }
    return target;
  }

  /** Returns the touched element, which hears of the finger's lifting whatever is then under it. */
  async up(clickCount = 1): Promise<Element> {
    const target = this.#pan ? undefined : await this.updateTarget();
    const press = this.endPress();
    if (target) {
      lightDismiss(target, clientPoint(target, this.point));
      await this.send(target, "pointerup", { button: LEFT_BUTTON });
      await this.releaseCapture();
      await this.sendBoundaryEvents("pointer", undefined);
    }
    const isAllowed = await this.#sendTouch("touchend", !this.#pan);
    this.releaseSlider(press);
    if (isAllowed && !press.skipsDefault && !this.#hasMoved) await this.#tap(press, clickCount);
    return this.#touched;
  }

  async #tap({ skipsMouseEvents }: Press, clickCount: number): Promise<void> {
    const under = () => elementAt(this.point) ?? document.documentElement;
    await this.sendBoundaryEvents("mouse", under());
    if (!skipsMouseEvents) await this.send(under(), "mousemove");
    const pressed = under();
    this.press = { path: selfAndAncestors(pressed), button: LEFT_BUTTON };
    const isAllowed = !skipsMouseEvents && (await this.sendMouseDown(pressed, LEFT_BUTTON, clickCount));
    if (isAllowed) this.focusAndPlaceCaret(pressed, LEFT_BUTTON, clickCount);
    const { path } = this.endPress();
    const released = under();
    if (!skipsMouseEvents) await this.send(released, "mouseup", { detail: clickCount });
    const clicked = selfAndAncestors(released).find((ancestor) => path.includes(ancestor));
    if (!clicked || !isInPage(pressed)) return;
    await this.send(clicked, "click", { detail: clickCount });
    if (clickCount === 2) await this.send(clicked, "dblclick", { detail: 2 });
  }

  async #sendTouch(type: string, cancelable = true): Promise<boolean> {
    const target = this.#touched;
    const view = viewOf(target);
    // Some browsers with a touch screen have pointer events only.
    if (!view.Touch) return true;
    const [clientX, clientY] = clientPoint(target, this.point);
    const touch = new view.Touch({
      identifier: 0,
      target,
      clientX,
      clientY,
      pageX: clientX + view.scrollX,
      pageY: clientY + view.scrollY,
      screenX: screenX + this.point.x,
      screenY: screenY + this.point.y,
      radiusX: 1,
      radiusY: 1,
      force: 1,
    });
    const touches = type === "touchend" ? [] : [touch];
    return this.input.send(target, "Touch", type, {
      cancelable,
      touches,
      targetTouches: touches,
      changedTouches: [touch],
    });
  }
}
