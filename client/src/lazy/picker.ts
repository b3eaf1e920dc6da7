export { startPicking } from "../ui/picker";
export { listNotes, takeNotes } from "../ui/send-notes";
