export { settle, step } from "../action/operations";
