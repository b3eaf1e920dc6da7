import { Failure } from "../../dom/failure";
import { closest, isRendered, isVisible, styleOf } from "../../dom/tree";
import { isInertOrAriaHidden } from "../box";
import { describe, describeInPlace, hintOf } from "../describe";
import { virtualLists } from "../virtual-lists";
import { parseSelector, query } from "./query";
import { similarElements } from "./similar";

const MAX_LISTED = 8;

/** Told of each element that a call has found, so that the person can see it. */
export const targetListener: { found?: (element: Element) => void } = {};

/** Every match, hidden or not. It throws only for a bad selector or ref. */
export function findAll(selector: string): Element[] {
  return query(parseSelector(selector));
}

/** The one visible match. With `hidden`, a hidden one will do where it is the only match. */
export function findOne(selector: string, options: { hidden?: boolean } = {}): Element {
  const matches = findAll(selector);
  const visible = preferAccessible(matches.filter(isVisible), selector);
  const [first, second] = options.hidden && !visible.length ? matches : visible;
  if (first && !second) {
    targetListener.found?.(first);
    return first;
  }
  if (!visible.length) throw noMatchFailure(selector, matches);
  const elements = visible.slice(0, MAX_LISTED).map(describeInPlace);
  throw new Failure({ kind: "several", detail: selector, elements, total: visible.length });
}

/** Words and roles come from a snapshot, so they do not mean what it leaves out, such as the page behind a dialog. */
function preferAccessible(matches: Element[], selector: string): Element[] {
  if (matches.length < 2 || parseSelector(selector).form === "css") return matches;
  const shown = matches.filter((match) => !closest(match, isInertOrAriaHidden));
  return shown.length ? shown : matches;
}

/** The matches that can be read, empty ones too, and a count of the others. With no selector, the body. */
export function findRendered(selector?: string): { shown: Element[]; hidden: number } {
  if (!selector) return { shown: [document.body ?? document.documentElement], hidden: 0 };
  const matches = findAll(selector);
  const shown = matches.filter((match) => {
    const box = match.closest("select") ?? match;
    return isRendered(box) && styleOf(box).visibility === "visible";
  });
  if (!shown.length) throw noMatchFailure(selector, matches);
  return { shown, hidden: matches.length - shown.length };
}

function noMatchFailure(selector: string, hidden: Element[]): Failure {
  const miss = { detail: selector, transient: true };
  if (hidden.length) {
    const elements = hidden.slice(0, MAX_LISTED).map(describeInPlace);
    return new Failure({ ...miss, kind: "only-hidden", elements, total: hidden.length });
  }
  const parsed = parseSelector(selector);
  const elements = similarElements(parsed).map((near) => ({
    ...describe(near),
    ...(parsed.form === "css" && { hint: hintOf(near) }),
  }));
  return new Failure({ ...miss, kind: "no-match", elements, virtualized: virtualLists().length > 0 });
}
