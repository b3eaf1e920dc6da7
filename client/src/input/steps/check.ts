import { isTag } from "../../dom/tree";
import type { Step } from "../../wire.gen";
import type { Plan } from "../plan";
import { checkEnabled, standInsOf } from "../reach";
import { controlOf, followRedraws, refuse } from "../target";
import { planClick } from "./click";

const CHECKABLE = "input:is([type=checkbox],[type=radio]):not([aria-hidden=true]),[aria-checked],[aria-pressed]";

/** "true", "false" or "mixed". */
function stateOf(box: Element): string | null {
  if (!isTag(box, "input")) return box.ariaChecked ?? box.ariaPressed;
  return box.indeterminate ? "mixed" : String(box.checked);
}

/** check and uncheck. */
export function planCheck(target: Element, step: Step): Plan {
  const isBox = target.matches("[type=checkbox],[type=radio]");
  const box = isBox ? target : controlOf(target, (element) => element.matches(CHECKABLE));
  if (!box) refuse("not-checkable", target);
  const current = followRedraws(box);
  const isAsWanted = () => stateOf(current()) === String(step.action === "check");
  if (isAsWanted()) return { send() {}, readBack: () => ({ already: true }) };
  if (step.action === "uncheck" && box.matches("[type=radio],[role$=radio]")) refuse("radio", box);
  checkEnabled(box);
  const wasMixed = stateOf(box) === "mixed";
  // A wrapper is pressed in place of a box that has neither a size nor a label.
  const pressed = standInsOf(box).length || box.getClientRects().length ? box : target;
  const click = planClick(pressed, step);
  return {
    ...click,
    async send(input) {
      await click.send(input);
      if (wasMixed && !isAsWanted()) await planClick(pressed, step).send(input);
    },
    readBack: () => (isAsWanted() || !current().isConnected ? {} : refuse("unchanged", current())),
  };
}
