import type { StepArgs } from "../wire.gen";
import type { Scope } from "./scope";

/** Set while a driver dispatches the model's input, which is as trusted as the person's. */
export const modelsInput: {
  claims?: (event: Event) => boolean;
  hear?: (event: Event) => void;
  /** Told of each step before its input is sent. The result is told whether the step was done. */
  onStep?: (args: StepArgs, target?: Element) => ((wasDone: boolean) => void) | undefined;
  /** Set by the badge, which gets out of the pointer's way. */
  beforePointer?: () => void;
} = {};

export const isPersons = (event: Event) => event.isTrusted && !modelsInput.claims?.(event);

/** Calls listener whenever the person presses a key or the pointer in a window. */
export function onPersonsInput(view: Window, scope: Scope, listener: () => void): void {
  for (const type of ["pointerdown", "keydown"]) {
    scope.listen(view, type, (event) => isPersons(event) && listener());
  }
}
