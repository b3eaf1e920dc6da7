export { startPicking } from "../ui/picker";
