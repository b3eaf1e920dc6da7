export { screenshot } from "../screenshot/screenshot";
