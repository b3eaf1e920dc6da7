export { settle, step } from "../action/progress";
