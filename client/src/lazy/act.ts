export { settle, step } from "../action/operations";
export { framePoint } from "../frames/point";
export { recordRequests } from "../frames/requests";
