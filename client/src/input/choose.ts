// The steps that ask for a state: select, check and uncheck.

import { Failure } from "../dom/failure";
import { isTag } from "../dom/tree";
import { describe } from "../outline/describe";
import type { Refusal, Step } from "../wire.gen";
import { click } from "./click";
import { choose } from "./controls";
import { dispatch } from "./events";
import { focus } from "./focus";
import type { ReadBack } from "./perform";
import { checkUsable, facesOf, reach } from "./reach";
import { controlOf, refuse } from "./target";

const MOST_LISTED = 20;
const CHECKABLE = "input:is([type=checkbox],[type=radio]):not([aria-hidden=true]),[aria-checked],[aria-pressed]";

function optionFor(select: HTMLSelectElement, wanted: string): HTMLOptionElement {
  const all = [...select.options];
  const plain = (text: string) => text.trim().replace(/\s+/g, " ").toLowerCase();
  let matches = all.filter((option) => option.value === wanted || option.label === wanted);
  if (!matches[0]) matches = all.filter((option) => plain(option.label) === plain(wanted));
  const [first] = matches;
  // A list may repeat an option at its top.
  if (first && matches.every((option) => option.value === first.value && option.label === first.label)) return first;
  const [kind, listed]: [Refusal, HTMLOptionElement[]] = first ? ["two-options", matches] : ["no-option", all];
  const elements = listed.slice(0, MOST_LISTED).map((option) => ({ ...describe(option), value: option.value }));
  throw new Failure({ kind, detail: wanted, elements, total: listed.length, transient: !first });
}

/** Follows a control through a page that draws it anew: the same id among the same words. */
function tracked<T extends Element>(el: T): () => T {
  const root = el.getRootNode() as Document;
  const words = (control?: Element | null) => control?.parentElement?.textContent;
  const before = el.id && words(el);
  return () => {
    const twin = !el.isConnected && root.getElementById(el.id);
    return twin && twin.localName === el.localName && words(twin) === before ? (twin as Element as T) : el;
  };
}

function pick(select: HTMLSelectElement, options: HTMLOptionElement[]): ReadBack {
  if (!select.multiple && options.length !== 1) refuse("only-one", select);
  for (const part of [select, ...options]) checkUsable(part);
  reach(select);
  focus(select);
  const current = tracked(select);
  const already = !choose(select, options);
  const values = (list: Iterable<HTMLOptionElement>) => `${[...new Set(list)].map((option) => option.value).sort()}`;
  const labels = options.map((option) => option.label);
  return () => {
    // A list of commands goes back to its heading once it has run one, so this is no failure.
    const kept = values(current().selectedOptions) === values(options);
    return {
      already,
      chosen: kept ? labels : [...current().selectedOptions].map((option) => option.label),
      undone: !kept,
    };
  };
}

/** An option has no box of its own to aim at in every browser. One in a list box hears its click. */
export function clickOption(option: HTMLOptionElement, { action, held }: Step): ReadBack {
  const list = option.closest("select") as HTMLSelectElement;
  const readBack = pick(list, [...(list.multiple && held ? list.selectedOptions : []), option]);
  if (list.multiple || list.size > 1) {
    dispatch(option, "Pointer", "click", { detail: 1 });
    if (action === "double_click") dispatch(option, "Mouse", "dblclick", { detail: 2 });
  }
  return readBack;
}

export function select(el: Element, { values = [] }: Step): ReadBack {
  const list = (controlOf(el, (node) => isTag(node, "select")) ?? refuse("not-select", el)) as HTMLSelectElement;
  return pick(
    list,
    values.map((value) => optionFor(list, value)),
  );
}

export async function check(el: Element, step: Step): Promise<ReadBack> {
  const box = el.matches("[type=checkbox],[type=radio]") ? el : controlOf(el, (node) => node.matches(CHECKABLE));
  if (!box) refuse("not-checkable", el);
  const wanted = step.action === "check";
  const current = tracked(box);
  const state = (now = current()) =>
    isTag(now, "input") ? (now.indeterminate ? "mixed" : `${now.checked}`) : (now.ariaChecked ?? now.ariaPressed);
  const reached = () => state() === `${wanted}`;
  if (reached()) return () => ({ already: true });
  if (!wanted && box.matches("[type=radio],[role$=radio]")) refuse("radio", box);
  checkUsable(box);
  const mixed = state() === "mixed";
  // A wrapper is pressed in place of a box that has neither a size nor a label.
  const surface = facesOf(box)[0] || box.getClientRects()[0] ? box : el;
  await click(surface, step);
  if (mixed && !reached()) await click(surface, step);
  return () => (reached() || !current().isConnected ? {} : refuse("unchanged", current()));
}
