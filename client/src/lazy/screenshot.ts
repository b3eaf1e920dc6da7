export { hideFrameSecrets } from "../frames/secrets";
export { screenshot } from "../screenshot/screenshot";
