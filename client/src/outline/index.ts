export { describe } from "./describe";
export { readText } from "./read";
export { snapshot } from "./snapshot";
export { textOf } from "./text";
export { fieldValue } from "./value";
export { outlineOf } from "./walk";
