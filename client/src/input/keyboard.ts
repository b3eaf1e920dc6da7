import { focused, isTag, kindOf } from "../dom/tree";
import { awaitShortWork, workCount } from "../instrument/pacing";
import type { Modifier, Stroke } from "../wire.gen";
import { moveCaret, selectAll } from "./caret";
import { useClipboard } from "./clipboard";
import { activate, closeTopmost, steer, submitFrom } from "./controls";
import { edit, isEditable, isTextField, selectedText } from "./editing";
import { dispatch, held } from "./events";
import { announceFocus, tab } from "./focus";
import { scrollFrom } from "./scrolling";
import { write } from "./writing";

const MODIFIERS = {
  Shift: ["shiftKey", 16],
  Control: ["ctrlKey", 17],
  Alt: ["altKey", 18],
  Meta: ["metaKey", 91],
} as const;

/** The time that a key stands for: enough for zero timers, too little for a debounce. */
export const KEY_MS = 10;
const BUTTON = /^(button|submit|reset|image|summary|file|color)$/;
/** How far an arrow key scrolls, in CSS pixels. */
const LINE = 40;

/** Async, so that the page's microtasks run before the next event, as they do after a person's. */
async function send(type: string, { key, code, keyCode }: Stroke, more?: object): Promise<boolean> {
  const allowed = dispatch(focused(), "Keyboard", type, { key, code, keyCode, which: keyCode, ...more });
  announceFocus();
  return allowed;
}

/** Presses the modifiers, runs the action, and lets them go. */
export async function holding(modifiers: Modifier[] = [], action: () => Promise<unknown>): Promise<void> {
  const [first, ...others] = modifiers;
  if (!first) return void (await action());
  const key = first !== "Primary" ? first : /Mac|iP/.test(navigator.platform) ? "Meta" : "Control";
  const [flag, keyCode] = MODIFIERS[key];
  const move = (type: string, down: boolean) => {
    held[flag] = down;
    return send(type, { key, code: `${key}Left`, keyCode }, { location: 1 });
  };
  await move("keydown", true);
  try {
    await holding(others, action);
  } finally {
    await move("keyup", false);
  }
}

function enter(el: HTMLElement): void {
  if (isTag(el, "input") && !BUTTON.test(el.type)) {
    const inputType = "insertLineBreak";
    if (!isEditable(el) || dispatch(el, "Input", "beforeinput", { inputType })) submitFrom(el);
  } else if (isEditable(el)) {
    const command = isTextField(el) || held.shiftKey ? "insertLineBreak" : "insertParagraph";
    edit(command, command);
  } else if (BUTTON.test(kindOf(el))) activate(el);
}

/** What the browser does when the page lets a keydown pass. */
async function byDefault(stroke: Stroke, more?: boolean): Promise<void> {
  const { key, text, command, inputType, direction = 0, unit } = stroke;
  let el = focused();
  if (key === "Enter" && el.matches(":any-link")) activate(el);
  else if (text || key === "Enter") {
    const charCode = text?.codePointAt(0) ?? 13;
    if (!(await send("keypress", { ...stroke, keyCode: charCode }, { shown: { charCode } }))) return;
    el = focused();
    if (!text) {
      if (!held.ctrlKey && !held.metaKey) enter(el);
    } else if (isEditable(el)) write(text, more);
    else if (text !== " ") steer(el, stroke);
    else if (!el.matches("input,textarea,button,select,summary")) {
      scrollFrom(el, 0, innerHeight * (held.shiftKey ? -0.875 : 0.875));
    }
  } else if (key === "Tab") tab(held.shiftKey);
  else if (key === "Escape") closeTopmost(el);
  else if (command === "selectAll") selectAll(el);
  else if (command?.match(/copy|cut|paste/)) useClipboard(el, command, inputType);
  else if (command && inputType) {
    if (unit === "word" && isEditable(el) && !selectedText(el)) moveCaret(el, stroke, true);
    if (!isTextField(el) || !inputType.startsWith("format")) edit(command, inputType);
  } else if (unit && !steer(el, stroke)) {
    if (isTextField(el) || isEditable(el)) moveCaret(el, stroke);
    else if (unit === "character") scrollFrom(el, direction * LINE, 0);
    else scrollFrom(el, 0, direction * (unit === "line" ? LINE : unit === "page" ? innerHeight * 0.875 : 1e9));
  }
}

/** Presses and releases one key on whatever has the focus. `more` says that a character follows. */
export async function press(stroke: Stroke, more?: boolean): Promise<void> {
  await holding(stroke.held, async () => {
    if (!stroke.key) return stroke.text && edit("insertText", "insertText", stroke.text);
    const el = focused();
    const work = workCount();
    const allowed = await send("keydown", stroke);
    if (allowed) await byDefault(stroke, more);
    announceFocus();
    // A task lets the browser paint, which is slow, so a plain field gets one only if the page has queued something.
    if (!isTextField(el) || workCount() !== work) await awaitShortWork(KEY_MS);
    const kind = kindOf(el);
    const toggles = kind === "checkbox" || (kind === "radio" && !(el as HTMLInputElement).checked);
    const released = await send("keyup", stroke);
    if (allowed && released && stroke.key === " " && el === focused() && (toggles || BUTTON.test(kind))) activate(el);
  });
}
