export { settle, step } from "../action/operations";
export { framePoint } from "../input/point-in-frame";
export { recordRequests } from "../journal/network/browser-requests";
