import { kindOf, viewOf } from "../dom/tree";
import type { Step } from "../wire.gen";
import { carry } from "./drag";
import { dispatchPicked } from "./events";
import { choosers } from "./notes";
import type { ReadBack } from "./perform";
import { checkUsable, reach } from "./reach";
import { controlOf, refuse } from "./target";

export async function upload(el: Element, { files = [] }: Step): Promise<ReadBack> {
  const { dataTransfer, moveTo, drop } = carry(el, "all");
  for (const { name, type, base64 } of files) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
    dataTransfer.items.add(new (viewOf(el).File)([bytes], name, { type }));
  }
  const input = (choosers.get(el) ?? controlOf(el, (node) => kindOf(node) === "file")) as HTMLInputElement | undefined;
  checkUsable(input ?? el);
  if (input) {
    if (files.length > 1 && !input.multiple) refuse("only-one", input);
    input.files = dataTransfer.files;
    dispatchPicked(input);
  } else {
    await moveTo(reach(el));
    if (!(await drop())) refuse("no-drop-zone", el);
  }
  return () => ({ chosen: files.map((file) => file.name) });
}
