// The person's keys, and what any input makes of a field. Typing is one action a field.
import { wallClock } from "../dom/builtins";
import { isTag } from "../dom/tree";
import { isChooser, isToggle, stepForValue, textFieldOf } from "./fields";
import type { Open, Timeline } from "./timeline";

/** Input that comes so soon after a key is that key's doing. */
const KEY_ECHO_MS = 100;
const NOT_A_KEY = /^(Shift|Control|Alt|AltGraph|Meta|\w+Lock|Fn|Dead|Process|Unidentified|)$/;
/** In a field these move the caret or edit the text, and the text is what is kept. */
const EDITING_KEY = /^(Backspace|Delete|Insert|Home|End|ArrowLeft|ArrowRight|[acvxyz])$/i;

export function modifiersOf({ ctrlKey, altKey, metaKey, shiftKey }: KeyboardEvent | MouseEvent): string[] {
  const held = { Control: ctrlKey, Alt: altKey, Meta: metaKey, Shift: shiftKey };
  return Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? name : []));
}

const isCharacter = (key: string) => [...key].length === 1;

function isEditing(event: KeyboardEvent, field: Element): boolean {
  const { key, ctrlKey, altKey, metaKey } = event;
  // Control with Alt is how some keyboards reach their third character.
  const isShortcut = metaKey || (ctrlKey && !altKey);
  const movesBetweenLines = !isTag(field, "input") && /^(Arrow|Page)/.test(key);
  return (isCharacter(key) && !isShortcut) || EDITING_KEY.test(key) || movesBetweenLines;
}

export class KeyActions {
  /** The latest key: where it went, the action that it began if any, and the one before that. */
  #key?: { target: WeakRef<Element>; at: number; open?: Open; before?: Open };

  constructor(private readonly timeline: Timeline) {}

  down(event: KeyboardEvent, target: Element): void {
    const { timeline } = this;
    const field = textFieldOf(target);
    // Autofill sends key events that have no key.
    const { key: name = "", isComposing } = event;
    this.#key = { target: new WeakRef(field ?? target), at: wallClock() };
    if (isComposing || NOT_A_KEY.test(name) || (field && isEditing(event, field))) return;
    const key = [...modifiersOf(event), name === " " ? "Space" : name].join("+");
    const element = target.matches("body,html") ? undefined : (field ?? target);
    const before = timeline.latest;
    const isRepeat =
      before?.action.kind === "press" && before.action.key === key && before.element?.deref() === element;
    if (isRepeat && before === timeline.open && !before.action.byModel) {
      before.action.repeats = (before.action.repeats ?? 0) + 1;
      timeline.extend(before);
      return;
    }
    const open = timeline.begin({ kind: "press", key }, element);
    Object.assign(this.#key, { open, before });
    // A character is sent only once it has proved not to be typing, into a field that we cannot see.
    if (!isCharacter(name)) timeline.revise(open.action);
  }

  up(): void {
    const open = this.#key?.open;
    if (open && open === this.timeline.open && !open.action.revision) this.timeline.revise(open.action);
  }

  /** Whether the person's own key has just gone to this element. */
  hasJustReached(target: Element): boolean {
    return this.#key?.target.deref() === (textFieldOf(target) ?? target) && wallClock() - this.#key.at < KEY_ECHO_MS;
  }

  /** Any change that the person makes to a field: by keys, an input method, paste, autofill or a choice. */
  input(target: Element): void {
    if (isToggle(target)) this.#toggle(target);
    else this.#edit(textFieldOf(target) ?? target);
  }

  #edit(field: Element): void {
    const { timeline } = this;
    const key = this.#key;
    const isFromKey = !!key?.open && key.open === timeline.open && wallClock() - key.at < KEY_ECHO_MS;
    const facts = stepForValue(field);
    if (isFromKey && key.open && key.target.deref() === field) {
      key.open.action.key = "";
      timeline.withdraw(key.open, key.before);
    }
    let open = timeline.latest;
    const isSameField = open?.element?.deref() === field && !open.action.byModel;
    const onlyGaveFocus = open?.action.kind === "click" && !field.matches("[role=combobox],[aria-haspopup]");
    const goesOn = isSameField && open?.action.kind === facts.kind && !isChooser(field);
    const slides = isSameField && open === timeline.open && isTag(field, "input") && isChooser(field);
    if (open && (goesOn || slides)) {
      Object.assign(open.action, facts);
      timeline.extend(open);
    } else {
      if (open && isSameField && onlyGaveFocus) timeline.withdraw(open);
      open = timeline.begin(facts, field);
      timeline.revise(open.action);
    }
    // An editor may change its content only after the event. A plain field may be emptied once it is submitted.
    if (!("value" in field)) open.reread = stepForValue;
  }

  /** A box that the page ticks by script, or one that is hidden behind its label, leaves the action as it is. */
  #toggle(box: Element): void {
    const open = this.timeline.open;
    if (open?.element?.deref() !== box || open.action.byModel || open.action.repeats) return;
    this.timeline.revise(open.action, { ...stepForValue(box), key: "" });
  }
}
