import { childrenOf, isElement, isTag, isText } from "../dom/tree";
import { isLabelable, labelsOf } from "./name";
import { fieldValue } from "./value";

/** Matches text whatever its case and spacing, and the zero-width spaces at which a path may wrap. */
export function patternFor(text: string): RegExp {
  return new RegExp(
    text
      .trim()
      .replace(/[^\w\s\x80-\uffff]/g, "\u200b?\\$&")
      .replace(/\s+/g, "\\s*"),
    "i",
  );
}

/**
 * Makes a test that rules out most elements whose outline cannot hold `text`.
 * It reads no styles, so it costs a small part of what names and lines do.
 */
export function textPrefilter(text: string): (element: Element) => boolean {
  const words = text.trim().split(/\s+/).map(patternFor);
  return (element) => {
    const source = { text: "", attributes: "", isNamedElsewhere: false };
    const collect = (node: Node): void => {
      if (isText(node)) source.text += node.data;
      if (!isElement(node)) return;
      if (node.hasAttributes()) {
        for (const name of node.getAttributeNames()) {
          if (name === "aria-labelledby") source.isNamedElsewhere = true;
          else if (/^(aria-|alt|title|label|placeholder|type)/.test(name)) source.attributes += node.getAttribute(name);
        }
      }
      if (isLabelable(node)) {
        if (!isTag(node, "button")) source.attributes += fieldValue(node);
        for (const label of labelsOf(node)) source.attributes += label.textContent;
      }
      childrenOf(node).forEach(collect);
    };
    collect(element);
    return source.isNamedElsewhere || words.every((word) => word.test(source.text) || word.test(source.attributes));
  };
}
