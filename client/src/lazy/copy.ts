export { closeCopy } from "../copy/frame";
export { openCopy } from "../copy/open";
