// The badge itself: the link's state, and the buttons to pick and to pause.
import { now } from "../dom/builtins";
import type { Point } from "../dom/geometry";
import { keep, recall } from "../dom/tab-storage";
import { PAUSED } from "../instrument/person";
import { mockRules } from "../journal/network/mocks";
import { reportInfo } from "../link/info";
import { ui } from "../link/person";
import { clamp, containsPoint, createElement, MARGIN, setIconAndLabel } from "./elements";
import type { Control } from "./input-router";
import type { Surface } from "./surface";

const STATE_LABELS = {
  connected: "Connected",
  waiting: "Waiting for approval",
  retrying: "Reconnecting",
  paused: "Paused",
  picking: "Pick an element",
};
const PICK_ICON = "M8 1.5v3M8 11.5v3M1.5 8h3M11.5 8h3M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9";
const PAUSE_ICON = "M5.5 3.5v9M10.5 3.5v9";
const RESUME_ICON = "M5 3.5v9l7.5-4.5z";
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -0.1, y: 0 },
  ArrowRight: { x: 0.1, y: 0 },
  ArrowUp: { x: 0, y: -0.1 },
  ArrowDown: { x: 0, y: 0.1 },
};

export class Pill implements Control {
  readonly #stateLabel = createElement("span");
  readonly #pick = setIconAndLabel(createElement("button", { tabindex: "-1" }), "Pick an element", PICK_ICON);
  readonly #pause = createElement("button", { tabindex: "-1" });
  readonly #element = createElement(
    "div",
    { role: "toolbar", "aria-label": "web-bridge", "aria-keyshortcuts": "Alt+Shift+B" },
    createElement("div", { class: "state", role: "status" }, this.#stateLabel),
    this.#pick,
    this.#pause,
  );
  /** As fractions of the free space, so that it stays in view when the window or its own width changes. */
  #place: Point = { x: 1, y: 1 };
  #isPicking = false;

  constructor(
    readonly surface: Surface,
    readonly togglePicking: () => void,
  ) {
    this.#moveTo({ ...this.#place, ...recall<Point>("badge") });
    this.draw();
    surface.layer.append(this.#element);
  }

  draw(isPicking = this.#isPicking): void {
    this.#isPicking = isPicking;
    const linkState = ui.paused ? "paused" : (ui.link ?? "retrying");
    const state = isPicking ? "picking" : linkState;
    this.#element.className = `pill ${state}`;
    this.#element.title = `web-bridge: ${STATE_LABELS[state]} (Alt+Shift+B)`;
    const mocks = mockRules().length;
    this.#element.classList.toggle("mocking", mocks > 0);
    this.#stateLabel.textContent =
      STATE_LABELS[state] + (mocks ? `, ${mocks} network mock${mocks > 1 ? "s" : ""}` : "");
    this.#pick.ariaPressed = `${isPicking}`;
    this.#pick.ariaDisabled = `${!this.#canPick}`;
    if (ui.paused) setIconAndLabel(this.#pause, "Resume", RESUME_ICON);
    else setIconAndLabel(this.#pause, "Pause", PAUSE_ICON);
  }

  get #canPick(): boolean {
    return this.#isPicking || ui.link === "connected";
  }

  containsPoint(point: Point): boolean {
    return containsPoint(this.#element, point);
  }

  press(from: Point): (to: Point) => void {
    const { x, y, width, height } = this.#element.getBoundingClientRect();
    const { clientWidth, clientHeight } = this.surface.layer;
    return (to) =>
      this.#moveAndSave({
        x: (x + to.x - from.x - MARGIN) / (clientWidth - width - 2 * MARGIN),
        y: (y + to.y - from.y - MARGIN) / (clientHeight - height - 2 * MARGIN),
      });
  }

  tap(point: Point): void {
    this.#activate([this.#pick, this.#pause].find((button) => containsPoint(button, point)));
  }

  /** The buttons are out of the page's Tab order, so a shortcut leads to them. */
  key(event: KeyboardEvent): boolean {
    const { key, code, altKey, shiftKey, ctrlKey, metaKey, repeat } = event;
    const { focused } = this.surface;
    const arrow = ARROWS[key];
    if (ctrlKey || metaKey) return false;
    if (code === "KeyB" && altKey && shiftKey) this.surface.takeFocus(this.#pause);
    else if (!this.#element.contains(focused)) return false;
    else if (key === "Escape") this.surface.restoreFocus();
    else if (key === "Tab") this.surface.takeFocus(focused === this.#pause ? this.#pick : this.#pause);
    else if (arrow) this.#moveAndSave({ x: this.#place.x + arrow.x, y: this.#place.y + arrow.y });
    else if (key !== "Enter" && key !== " ") return true;
    else if (!repeat) this.#activate(focused);
    event.preventDefault();
    return true;
  }

  #activate(button?: Element | null): void {
    if (button === this.#pick && this.#canPick) this.togglePicking();
    if (button !== this.#pause) return;
    ui.paused = !ui.paused || undefined;
    keep("paused", ui.paused);
    if (ui.paused) {
      ui.pausedAt = now();
      dispatchEvent(new Event(PAUSED));
    }
    reportInfo();
    this.draw();
  }

  #moveAndSave(place: Point): void {
    this.#moveTo(place);
    keep("badge", this.#place);
  }

  #moveTo(place: Point): void {
    const [x = 1, y = 1] = [place.x, place.y].map((fraction) => clamp(Number(fraction) || 0, 0, 1));
    this.#place = { x, y };
    const offset = (fraction: number) => `calc(${MARGIN}px + (100% - ${2 * MARGIN}px) * ${fraction})`;
    Object.assign(this.#element.style, { left: offset(x), top: offset(y), translate: `${-100 * x}% ${-100 * y}%` });
  }
}
