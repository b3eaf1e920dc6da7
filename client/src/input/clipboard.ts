import { kindOf, viewOf } from "../dom/tree";
import { edit, selectedText } from "./editing";
import { dispatch } from "./events";

/** The private clipboard, by media type. The person's own is never read or written. */
export const clipboard = new Map<string, string>();

/** https://w3c.github.io/clipboard-apis/#clipboard-actions */
export function useClipboard(el: HTMLElement, action: string, inputType = ""): void {
  const clipboardData = new (viewOf(el).DataTransfer)();
  if (action === "paste") for (const [type, data] of clipboard) clipboardData.setData(type, data);
  const byDefault = dispatch(el, "Clipboard", action, { shown: { clipboardData } });
  if (action === "paste") {
    const text = clipboard.get("text/plain");
    if (byDefault && text) edit("insertText", inputType, text, clipboardData);
    return;
  }
  if (byDefault) {
    const text = kindOf(el) !== "password" && selectedText(el);
    if (!text) return;
    clipboardData.clearData();
    clipboardData.setData("text/plain", text);
    if (action === "cut") edit("delete", inputType);
  }
  clipboard.clear();
  for (const type of clipboardData.types) clipboard.set(type, clipboardData.getData(type));
}
