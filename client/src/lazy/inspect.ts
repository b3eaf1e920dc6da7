export { inspect } from "../inspect/inspect";
export { sheetText } from "../inspect/sources";
