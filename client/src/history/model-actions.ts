// The model's steps, as the code that performs them tells them.
import { findAll } from "../outline/selectors/find";
import type { StepArgs } from "../wire.gen";
import { holdsSecret, textFieldOf } from "./fields";
import { describeTarget } from "./locate";
import { PageText } from "./page-text";
import type { Facts, Open, Timeline } from "./timeline";

function factsOf({ step, url = "" }: StepArgs): Facts {
  const { action: kind, x, y, dx, dy, key, append, submit } = step;
  if (kind !== "navigate") {
    const values = step.values ?? step.files?.map((file) => file.name);
    return { kind, byModel: true, x, y, dx, dy, key, append, submit, values };
  }
  if (/^(back|forward|reload)$/.test(url)) return { kind, byModel: true, move: url };
  return { kind, byModel: true, url: new URL(url, document.baseURI).href };
}

export class ModelActions {
  /** The step that is being dispatched. Its input events can be trusted ones. */
  running?: Open;

  constructor(private readonly timeline: Timeline) {}

  /** Call the result when the step has been dispatched, or has been refused. */
  begin(args: StepArgs, target?: Element): (wasDone: boolean) => void {
    const { timeline } = this;
    const { action: kind, selector, to, text, key = "" } = args.step;
    const isOnPage = !selector && (!/^(type|paste|press)$/.test(kind) || target?.matches("body,html"));
    const before = timeline.latest;
    const open = timeline.begin(factsOf(args), isOnPage ? undefined : target);
    const { action } = open;
    const [destination] = to ? findAll(to).filter((element) => element.checkVisibility()) : [];
    action.to = destination && describeTarget(destination, new PageText());
    const field = target && textFieldOf(target);
    if (field && holdsSecret(field) && /^(Shift\+)?.$/u.test(key)) {
      Object.assign(action, { kind: "type", key: "", append: true, withheld: "secret" });
    }
    timeline.revise(action);
    // The text follows once its field has shown whether it is for a secret.
    action.text = text;
    open.isStale = !!text;
    this.running = open;
    return (wasDone) => {
      this.running = undefined;
      if (!wasDone) timeline.withdraw(open, before);
      else if (open === timeline.open) timeline.extend(open);
    };
  }

  input(field: Element): void {
    const action = this.running?.action;
    if (action?.text && holdsSecret(field)) action.withheld = "secret";
  }
}
