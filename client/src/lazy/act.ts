export { settle, step } from "../watch/progress";
