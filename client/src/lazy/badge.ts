export { start } from "../ui/badge";
