// After `Object.prototype.size = …`, every object of ours would seem to have a size.
import { create, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, setPrototypeOf } from "./recognize";

/** Stands in for Object.prototype, with only the standard members that are read of plain objects. */
const cleanPrototype = create(null);
for (const name of ["constructor", "hasOwnProperty", "toString", "valueOf"]) {
  const descriptor = getOwnPropertyDescriptor(getPrototypeOf({}), name);
  defineProperty(cleanPrototype, name, setPrototypeOf(descriptor, null));
}

const EMPTY = {};

export function isObjectPrototypeExtended(): boolean {
  for (const _ in EMPTY) return true;
  return false;
}

/** An object literal outside any function. It outlives the page's later scripts, so it never inherits from the page. */
export const lastingLiteral = <T>(object: T): T => setPrototypeOf(object, cleanPrototype);

/** Any other object literal. */
export const literal = <T>(object: T): T => (isObjectPrototypeExtended() ? lastingLiteral(object) : object);
