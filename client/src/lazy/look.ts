// Finding and describing elements, which the other lazy modules build on.
export { default as sharedFiles } from "shared-files";
export { findFrames } from "../frames/find";
export { adoptChannel } from "../link/adopt-channel";
export { readText } from "../outline/read-text";
export { snapshot } from "../outline/snapshot";
export { sheetText } from "../styles/sources";
