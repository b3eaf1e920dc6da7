export { takeBaseline } from "../pagediff/baselines";
export { describeElements, pageDiff } from "../pagediff/compare";
