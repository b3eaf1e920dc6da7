// The page's text as one string, which answers "is this text unique?" far sooner than a walk of its elements.
import { allRoots } from "../dom/tree";
import { collapseSpaces } from "../outline/name";
import { mayHaveShadowRoot, someIn } from "./scan";

/** The page as it is at one moment. Each part is read when it is first needed. */
export class PageText {
  #roots?: (Document | ShadowRoot)[];
  #text?: string;

  get roots(): (Document | ShadowRoot)[] {
    this.#roots ??= hasInnerRoots() ? allRoots() : [document];
    return this.#roots;
  }

  get text(): string {
    this.#text ??= this.roots.map(textOfRoot).join("\n");
    return this.#text;
  }
}

const hasInnerRoots = () => !!document.querySelector("iframe,frame") || someIn([document], "*", mayHaveShadowRoot);

/** A script in the body holds the texts that it will show. */
function textOfRoot(root: Document | ShadowRoot): string {
  const box = "body" in root ? root.body : root;
  const parts = [...(box?.childNodes ?? [])].filter((node) => !/^(SCRIPT|STYLE|#comment)$/.test(node.nodeName));
  return parts.map((node) => node.textContent).join("");
}

/** How often a text holds another, whatever its case and spacing. It stops counting at `most`. */
export function occurrences(text: string, part: string, most = 2): number {
  const words = collapseSpaces(part).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const pattern = new RegExp(words.replaceAll(" ", "\\s+"), "gi");
  let count = 0;
  while (count < most && pattern.test(text)) count++;
  return count;
}
