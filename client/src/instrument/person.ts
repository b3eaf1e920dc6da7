import type { Scope } from "./scope";

/** Calls listener whenever the person presses a key or the pointer in a window. */
export function onPersonsInput(view: Window, scope: Scope, listener: () => void): void {
  for (const type of ["pointerdown", "keydown"]) {
    scope.listen(view, type, (event) => event.isTrusted && listener());
  }
}
