export { hideFrameSecrets } from "../screenshot/hide-frame-secrets";
export { screenshot } from "../screenshot/screenshot";
