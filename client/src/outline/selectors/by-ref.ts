import { Failure } from "../../dom/failure";
import { isInPage } from "../../dom/tree";
import { describeInPlace } from "../describe";
import { picked, stateOfRef } from "../refs";

/** The element behind `@e12` or `@picked`. */
export function resolveRef(selector: string): Element {
  if (selector === "@picked") {
    const element = picked.element?.deref();
    if (isInPage(element)) return element;
    throw new Failure({ kind: picked.element ? "stale-ref" : "not-picked", detail: selector });
  }
  const state = stateOfRef(Number(selector.slice("@e".length)));
  if (state.kind === "current") return state.element;
  const elements = "successor" in state && state.successor ? [describeInPlace(state.successor)] : [];
  throw new Failure({ kind: state.kind, detail: selector, elements });
}
