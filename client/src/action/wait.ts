import { Failure } from "../dom/failure";
import { isVisible } from "../dom/tree";
import type { PreparedStep } from "../input/perform";
import { describe } from "../outline/describe";
import { collapseSpaces } from "../outline/name";
import { findAll } from "../outline/selectors/find";
import { textOf } from "../outline/text";
import type { StepArgs } from "../wire.gen";

const MAX_LISTED = 3;
const NOTHING_TO_DO: PreparedStep = { dispatch: async () => () => ({}) };

function visibleMatches(selector: string, gone?: boolean): Element[] {
  try {
    return findAll(selector).filter(isVisible);
  } catch (error) {
    if (gone && error instanceof Failure && error.problem.kind === "stale-ref") return [];
    throw error;
  }
}

/** The wait step. With neither a selector nor a text it holds at once: the hub then has a condition of its own. */
export function prepareWait({ step: { selector, text }, gone = false }: StepArgs): PreparedStep {
  if (!selector && !text) return NOTHING_TO_DO;
  const wanted = collapseSpaces(text ?? "").toLowerCase();
  const places = selector ? visibleMatches(selector, gone) : [document.body ?? document.documentElement];
  const found = places.find((place) => !wanted || collapseSpaces(textOf(place)).toLowerCase().includes(wanted));
  if (gone ? !found : found) return NOTHING_TO_DO;
  const listed = found ? [found] : places.slice(0, MAX_LISTED);
  const elements = selector ? listed.map(describe) : [];
  throw new Failure({ kind: found ? "present" : "absent", detail: text || selector, elements, transient: true });
}
