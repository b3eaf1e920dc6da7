export { openCopy } from "../link/open-tab-copy";
export { closeCopy } from "../tab-copy/frame";
