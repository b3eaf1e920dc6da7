// The steps of the keyboard: type and press.

import { nextTask } from "../dom/builtins";
import { focused, isTag, isVisible, kindOf, selfAndAncestors } from "../dom/tree";
import { awaitShortWork, workCount } from "../instrument/pacing";
import { MASK } from "../journal/secrets";
import { describe } from "../outline/describe";
import { editorText, fieldValue } from "../outline/value";
import type { Step, Stroke, Typed } from "../wire.gen";
import { caretToEnd } from "./caret";
import { setValue } from "./controls";
import { hasRange, isEditable, isTextField, selectionOf } from "./editing";
import { dispatchPicked } from "./events";
import { focus, focusAt, takesFocus } from "./focus";
import { KEY_MS, press } from "./keyboard";
import { PICKED } from "./notes";
import type { ReadBack } from "./perform";
import { checkUsable, reach } from "./reach";
import { controlOf, refuse } from "./target";
import { typedValues } from "./validity";

const ENTER: Stroke = { key: "Enter", code: "Enter", keyCode: 13 };
const SELECT_ALL: Stroke = { key: "a", code: "KeyA", keyCode: 65, held: ["Primary"], command: "selectAll" };
const BACKSPACE: Stroke = {
  key: "Backspace",
  code: "Backspace",
  keyCode: 8,
  command: "delete",
  inputType: "deleteContentBackward",
};
/** Characters of a value that are read back. */
const EXCERPT = 200;

const takesText = (el: Element) => isTextField(el) || isEditable(el) || (isTag(el, "input") && PICKED.test(el.type));

const textOf = (el: HTMLElement) => (el.isContentEditable ? editorText(el) : (el as HTMLInputElement).value);

/** Checks that a person could put the focus on el, and puts it there. */
async function enter(el: HTMLElement): Promise<void> {
  checkUsable(el);
  if (el === focused()) return;
  reach(el);
  // The only way to put the caret at the end of an email or a number in Firefox.
  if (isTextField(el) && !hasRange(el as Element) && el.value) for (const value of ["", el.value]) setValue(el, value);
  const work = workCount();
  if (!focus(el)) refuse("not-focusable", el, true);
  // A page may rewrite or select the value just after the focus, long before a person's first key.
  if (workCount() !== work) await awaitShortWork(KEY_MS);
}

function checkFormat(field: HTMLInputElement, text: string): void {
  const probe = document.createElement("input");
  // A slider or a colour would turn a bad value into its default.
  probe.type = field.type === "range" ? "number" : field.type;
  probe.value = text;
  const valid = field.type === "color" ? /^#[\da-f]{6}$/i.test(text) : probe.value || (!text && field.type !== "range");
  if (!valid) refuse("format", field, false, field.type);
}

export async function type(el: Element, { text = "", strokes = [], append, submit }: Step): Promise<ReadBack> {
  const part =
    controlOf(el, (node) => takesText(node) && (node === el || isVisible(node))) ?? refuse("not-editable", el);
  // In an editor the focus belongs to its outermost element, also when one paragraph is the target.
  let field = part;
  while (field.isContentEditable && field.parentElement?.isContentEditable) field = field.parentElement;
  const input = field as HTMLInputElement;
  const picked = PICKED.test(kindOf(field));
  checkUsable(field);
  if (input.readOnly || field.ariaReadOnly === "true") refuse("read-only", field);
  if (isTag(field, "input") && text.includes("\n")) refuse("one-line", field);
  if (picked || (kindOf(field) === "number" && !append)) checkFormat(input, text);
  await enter(field);

  const before = textOf(part);
  let expected = append ? before + text : text;
  if (picked) {
    expected = Object.assign(field.cloneNode() as HTMLInputElement, {
      min: "-1e99",
      max: "1e99",
      step: "any",
      value: text,
    }).value;
    // A page that draws again on focus would put its old value back.
    await nextTask();
    if (setValue(input, text)) dispatchPicked(field);
  } else {
    // An editor reads the selection in a later task.
    const rich = !isTextField(field);
    if (rich) await nextTask();
    if (part !== field) {
      selectionOf(part).selectAllChildren(part);
      if (append) selectionOf(part).collapseToEnd();
    } else if (append) caretToEnd(field);
    // In one part of a date, the key would select all its parts.
    else if (rich && field.role === "spinbutton") selectionOf(field).selectAllChildren(field);
    // An editor keeps its own selection, which only the key changes.
    else if (before || rich) await press(SELECT_ALL);
    if (rich) await nextTask();
    if (!text && !append && before) await press(BACKSPACE);
    for (const [index, stroke] of strokes.entries()) await press(stroke, !!strokes[index + 1]?.text);
    if (!rich) typedValues.set(field, input.value);
  }

  const read = () => {
    // The page may have replaced the field, or an editor the paragraph.
    const source = [part, field, focused()].find((node) => node.isConnected && takesText(node)) ?? part;
    const value = textOf(source);
    // Editors turn spaces and line breaks into their own kinds.
    const plain = (all: string) => (source.isContentEditable ? all.replace(/[\s\u200b]+/g, " ").trim() : all);
    const differs = plain(value) !== plain(expected);
    const secret = fieldValue(source) === MASK;
    const characters = [...value];
    const typed: Typed = {
      value: secret ? "" : characters.slice(0, EXCERPT).join(""),
      length: characters.length,
      secret,
      differs,
      reverted: differs && value === before,
    };
    return { typed, focus: differs ? movedFrom(source) : undefined };
  };
  if (!submit) return read;
  await nextTask();
  const atEnter = read();
  await press(ENTER);
  return () => atEnter;
}

function movedFrom(el: Element) {
  const now = focused();
  return now === el || isTag(now, "body") ? undefined : describe(now);
}

/** The option that the keys are on, while the focus itself stays on its combobox or list. */
const activeIn = (el: Element) =>
  (el.getRootNode() as Document).getElementById?.(el.getAttribute("aria-activedescendant") ?? "");

export async function pressKey(el: Element, { selector, strokes = [] }: Step): Promise<ReadBack> {
  if (selector && el.matches("html,body:read-only")) focusAt(el);
  else if (selector && !selfAndAncestors(focused()).includes(el)) {
    const target = controlOf(el, takesFocus) ?? selfAndAncestors(el).find(takesFocus) ?? refuse("not-focusable", el);
    await enter(target as HTMLElement);
    if (isTextField(target)) caretToEnd(target);
  }
  const from = focused();
  if (isTag(from, "iframe")) refuse("foreign-frame", from);
  const option = activeIn(from);
  for (const stroke of strokes) await press(stroke);
  return () => {
    const now = activeIn(focused());
    return { focus: now && now !== option ? describe(now) : movedFrom(from) };
  };
}
