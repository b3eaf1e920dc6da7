export { loadState } from "../edit/load-state";
