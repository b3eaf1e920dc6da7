// Accessible names: https://www.w3.org/TR/accname-1.2/#computation-steps, over the flat tree.
import { drawnChildrenOf, isElement, isFrame, isRendered, isTag, isText, styleOf } from "../dom/tree";
import { fieldRoles, namedByContent, roleOf } from "./role";
import { transformed } from "./text";
import { fieldValue } from "./value";

export const squeeze = (text: string): string => text.replace(/\s+/g, " ").trim();

let labelsByRoot: Map<Node, Map<Element | null, Element[]>> | undefined;

/** Runs work that names many elements. Each `element.labels` searches the whole document, so they are indexed once. */
export function withLabelIndex<Result>(work: () => Result): Result {
  const outer = labelsByRoot;
  labelsByRoot ??= new Map();
  try {
    return work();
  } finally {
    labelsByRoot = outer;
  }
}

export const isLabelable = (element: Element): boolean =>
  /^(button|input|select|textarea|meter|output|progress)$|-/.test(element.localName);

export function labelsOf(element: Element): Element[] {
  if (!labelsByRoot) return [...((element as HTMLInputElement).labels ?? [])];
  const root = element.getRootNode() as Document;
  let index = labelsByRoot.get(root);
  if (!index) {
    index = new Map();
    labelsByRoot.set(root, index);
    for (const label of root.querySelectorAll("label")) {
      const { control } = label;
      if (control) index.set(control, [...(index.get(control) ?? []), label]);
    }
  }
  return index.get(element) ?? [];
}

interface Naming {
  /** The element being named, which is no part of its own label. */
  target: Element;
  /** Set inside an aria-labelledby, which is followed one step only. */
  isReferenced?: boolean;
  readsHidden?: boolean;
}

export function nameOf(element: Element, role = roleOf(element)): string {
  const naming = { target: element };
  return squeeze(
    givenName(element, naming) ||
      (namedByContent.has(role) && !isPopup(element, role) && contentName(element, naming).trim()) ||
      attribute(element, "title") ||
      attribute(element, "placeholder") ||
      attribute(element, "aria-placeholder"),
  );
}

/** Libraries give a tooltip's role to any floating box, such as a list of options. */
const isPopup = (element: Element, role: string) =>
  role === "tooltip" && !!element.querySelector("input,select,textarea,[role=listbox],[role=menu],[role=grid]");

const attribute = (element: Element, name: string) => element.getAttribute(name)?.trim() ?? "";

const captionTags: Record<string, string> = { fieldset: "legend", table: "caption", svg: "title" };
const defaultLabels: Record<string, string> = { submit: "Submit", reset: "Reset", image: "Submit", button: "" };

/** The name that the author gave by attribute, label or caption. */
function givenName(element: Element, naming: Naming): string {
  const fromAll = (sources: Element[], isReferenced: boolean) =>
    sources
      .map((source) => partName(source, { ...naming, isReferenced, readsHidden: isReferenced && !isRendered(source) }))
      .join(" ")
      .trim();
  const references = !naming.isReferenced && element.hasAttribute("aria-labelledby") && labellersOf(element);
  // A part that is labelled by the whole would say it all again.
  const isOfWhole = references && element !== naming.target && references.includes(naming.target);
  const name = (references && !isOfWhole && fromAll(references, true)) || attribute(element, "aria-label");
  if (name) return name;

  const isLabelled = element === naming.target && !naming.isReferenced && isLabelable(element);
  const label = isLabelled && fromAll(labelsOf(element), false);
  if (label) return label;
  if (isTag(element, "input")) {
    const fallback = defaultLabels[element.type];
    return fallback === undefined ? "" : element.alt || (element.getAttribute("value") ?? fallback);
  }
  if (isTag(element, "option")) return element.label;
  const tag = captionTags[element.localName];
  const caption = tag && [...element.children].find((child) => child.localName === tag);
  return caption ? contentName(caption, naming).trim() : attribute(element, "alt");
}

export function labellersOf(element: Element): Element[] {
  const root = element.getRootNode() as Document;
  return attribute(element, "aria-labelledby")
    .split(/\s+/)
    .flatMap((id) => root.getElementById?.(id) ?? []);
}

/** What a node adds to the name of something that contains it or refers to it. */
function partName(node: Node, naming: Naming): string {
  if (!isElement(node)) return "";
  if ((node === naming.target && !naming.isReferenced) || node.matches("script,style,desc") || isFrame(node)) return "";
  const { display, visibility } = styleOf(node);
  const isHidden = display === "none" || visibility !== "visible" || node.ariaHidden === "true";
  if (isHidden && !naming.readsHidden) return "";
  const role = roleOf(node);
  if (namedByContent.has(roleOf(naming.target)) && /^(group|menu|tree)$/.test(role) && !naming.isReferenced) return "";
  const isField = fieldRoles.has(role) && node !== naming.target;
  const given = (isField && fieldValue(node)) || givenName(node, naming);
  if (given) return ` ${given} `;
  const content = (isField && "value" in node ? "" : contentName(node, naming)) || attribute(node, "title");
  return /^(inline|contents)$/.test(display) && !isTag(node, "br") ? content : ` ${content} `;
}

function contentName(element: Element, naming: Naming): string {
  const { textTransform } = styleOf(element);
  const content = drawnChildrenOf(element).map((child) =>
    isText(child) ? transformed(child.data, textTransform) : partName(child, naming),
  );
  return generated(element, "::before") + content.join("") + generated(element, "::after");
}

/** The text that CSS puts before or after an element, without the private characters of icon fonts. */
function generated(element: Element, pseudo: string): string {
  const style = styleOf(element, pseudo);
  // The last string is the alternative text where there is one.
  const quoted = /"((?:[^"\\]|\\.)*)"$/.exec(style.content)?.[1];
  if (!quoted || style.display === "none" || style.visibility !== "visible") return "";
  const text = quoted.replace(/\\[\da-f]+ ?/g, " ").replace(/\\(.)|\p{Co}/gu, "$1");
  return style.display === "inline" ? text : ` ${text} `;
}
