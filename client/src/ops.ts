import { evaluate } from "./evaluate/run";
import type { Operations } from "./link/calls";
import { importFromHub } from "./link/errands";
import { readText } from "./outline/read";
import { snapshot } from "./outline/snapshot";
import { settle, step } from "./watch/watch";

/** What the hub can ask of a page. The hub's side of this table is internal/wire/op.go. */
export const ops: Partial<Operations> = {
  ping: () => ({}),
  snapshot,
  text: readText,
  eval: (args, callId) => evaluate(args, () => importFromHub(`import/${callId}`)),
  step,
  settle,
};
