// The steps that are no input: wait and navigate.

import { now } from "../dom/builtins";
import { Failure } from "../dom/failure";
import { isVisible } from "../dom/tree";
import type { ReadBack } from "../input/perform";
import { expectNavigation } from "../instrument/hooks";
import { leavingSince } from "../instrument/navigation";
import { describe } from "../outline/describe";
import { collapseSpaces } from "../outline/name";
import { findAll } from "../outline/selectors/find";
import { textOf } from "../outline/text";
import type { StepArgs } from "../wire.gen";

/** How long the browser has to begin on a navigation that was asked for. */
const NAVIGATION_MS = 1500;

const nothingToRead: ReadBack = () => ({});

function visibleMatches(selector: string, gone?: boolean): Element[] {
  try {
    return findAll(selector).filter(isVisible);
  } catch (error) {
    if (gone && error instanceof Failure && error.problem.kind === "stale-ref") return [];
    throw error;
  }
}

/** With neither a selector nor a text it holds at once: the hub then has a condition of its own. */
export function wait({ step: { selector, text }, gone }: StepArgs): ReadBack {
  if (!selector && !text) return nothingToRead;
  const wanted = collapseSpaces(text ?? "").toLowerCase();
  const places = selector ? visibleMatches(selector, gone) : [document.body ?? document.documentElement];
  const found = places.find((place) => !wanted || collapseSpaces(textOf(place)).toLowerCase().includes(wanted));
  if (!found === !!gone) return nothingToRead;
  const elements = selector ? (found ? [found] : places.slice(0, 3)).map(describe) : [];
  throw new Failure({ kind: found ? "present" : "absent", detail: text || selector, elements, transient: true });
}

const isWebAddress = (url: string) =>
  URL.canParse(url, document.baseURI) && /^(https?|file):$/.test(new URL(url, document.baseURI).protocol);

export function navigate({ url = "" }: StepArgs): ReadBack {
  const traverses = url === "back" || url === "forward";
  let moved = false;
  const began = now();
  addEventListener("popstate", () => (moved = true), { once: true });
  if (!traverses && url !== "reload" && !isWebAddress(url)) {
    throw new Failure({ kind: "bad-url", detail: url });
  }
  expectNavigation(window, NAVIGATION_MS);
  const before = location.href;
  if (traverses) history[url]();
  else if (url === "reload") location.reload();
  else location.assign(url);
  return () => {
    moved ||= leavingSince() >= began;
    if (moved || location.href !== before || (!traverses && location.href === new URL(url, before).href)) return {};
    throw new Failure({ kind: traverses ? "no-history" : "bad-url", detail: url });
  };
}
