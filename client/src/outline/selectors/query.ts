// The forms of a selector. Each gives its matches, hidden ones included.

import { Failure } from "../../dom/failure";
import { allRoots, closest, isElement, isText, ownElements, parentOf } from "../../dom/tree";
import { collapseSpaces, labelsOf, nameOf, withLabelIndex } from "../name";
import { resolveRef } from "../refs";
import { candidateSelectorFor, cellRoles, roleOf } from "../role";
import { patternFor, textPrefilter } from "../text-search";

export interface Selector {
  form: "ref" | "css" | "text" | "label" | "role";
  /** The ref, the CSS, or the text or name to match. */
  text: string;
  role?: string;
}

const unquote = (text: string) => (/^(["']).*\1$/s.test(text) ? text.slice(1, -1).replace(/\\(.)/g, "$1") : text);

const ROLE_AND_NAME = /^([\w-]+) ?(?:\[ ?name ?= ?("(?:[^"\\]|\\.)*"|'.*'|[^\]"']+?) ?\])?$/s;

export function parseSelector(source: string): Selector {
  const [, form, rest = ""] = /^(text|label|role)\s*=\s*(.*)$/s.exec(source.trim()) ?? [];
  if (!form) return { form: /^@(e\d+|picked)$/.test(source.trim()) ? "ref" : "css", text: source.trim() };
  if (form === "role") {
    const [, role, name = ""] = ROLE_AND_NAME.exec(collapseSpaces(rest)) ?? [];
    if (role) return { form, text: collapseSpaces(unquote(name)), role: role.toLowerCase().replace(/^img$/, "image") };
  } else {
    const text = collapseSpaces(unquote(rest));
    if (text) return { form: form as "text" | "label", text };
  }
  throw new Failure({ kind: "bad-selector", detail: source });
}

export function query({ form, text, role = "" }: Selector): Element[] {
  if (form === "ref") return [resolveRef(text)];
  if (form === "css") return byCss(text);
  if (form === "text") return byText(text);
  return withLabelIndex(() => (form === "label" ? byLabel(text) : byRole(role, text)));
}

export function queryRoots(css: string, roots = allRoots()): Element[] {
  const matches: Element[] = [];
  for (const root of roots) {
    const found = root.querySelectorAll(css);
    // Several times faster than iterating over the list.
    for (let at = 0, { length } = found; at < length; at++) matches.push(found[at] as Element);
  }
  return matches.filter((element) => !ownElements.has(element));
}

function byCss(css: string): Element[] {
  const roots = allRoots();
  let matches: Element[];
  try {
    matches = queryRoots(css, roots);
  } catch {
    throw new Failure({ kind: "bad-selector", detail: css });
  }
  if (matches.length || roots.length === 1) return matches;

  // CSS stops at the edge of a shadow root or a frame, so "my-card button" is tried one step at a time.
  const steps =
    collapseSpaces(css)
      .replace(/ ?([>+~]) ?/g, "$1")
      .match(/(?:\[.*?\]|\(.*?\)+|\\.|\S)+/g) ?? [];
  if (steps.length < 2 || css.includes(",")) return [];
  try {
    matches = queryRoots(steps[0] as string, roots);
    for (const step of steps.slice(1)) {
      if (!matches.length) break;
      const scopes = new Set(matches);
      matches = queryRoots(step, roots).filter((element) => closest(parentOf(element), (box) => scopes.has(box)));
    }
    return matches;
  } catch {
    return []; // The selector is valid, but does not split into valid steps.
  }
}

/** Keeps the closest kind of match: exact, else equal but for case and the marks around it, else partial. */
function bestMatches(elements: Element[], wanted: string, textOf: (element: Element) => string): Element[] {
  const withoutEndMarks = (text: string) =>
    text.toLowerCase().replace(/^[\p{P}\p{S} ]+|(?<![\p{P}\p{S} ])[\p{P}\p{S} ]+$/gu, "") || text;
  const pattern = patternFor(wanted);
  const wantedCore = withoutEndMarks(wanted);
  const [exact, equivalent, partial]: [Element[], Element[], Element[]] = [[], [], []];
  for (const element of elements) {
    const text = textOf(element);
    if (text === wanted) exact.push(element);
    else if (pattern.test(text)) (withoutEndMarks(text) === wantedCore ? equivalent : partial).push(element);
  }
  return [exact, equivalent, partial].find((matches) => matches.length) ?? [];
}

/** Finds the innermost elements that hold the text, going down only where it is. */
function byText(wanted: string): Element[] {
  const pattern = patternFor(wanted);
  const texts = new Map<Element, string>();
  const search = (parent: Element | ShadowRoot): boolean => {
    const text = parent.textContent ?? "";
    if (!pattern.test(text)) return false;
    if (ownElements.has(parent) || (isElement(parent) && parent.matches("head,script,style,noscript,textarea")))
      return true;
    let isInChild = false;
    let ownText = "";
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      if (isText(child)) ownText += child.data;
      else if (isElement(child) && search(child)) isInChild = true;
    }
    const element = isElement(parent) ? parent : parent.host;
    // Text beside an icon or a badge is matched as a whole.
    const isOwn = pattern.test(ownText) && (isInChild || collapseSpaces(ownText) === wanted);
    if (isOwn || !isInChild) texts.set(element, collapseSpaces(isOwn ? ownText : text));
    return true;
  };
  const roots = allRoots();
  for (const root of roots) search((root as Document).documentElement ?? root);
  for (const input of queryRoots("input[type=submit],input[type=button],input[type=reset]", roots)) {
    texts.set(input, nameOf(input));
  }
  return bestMatches([...texts.keys()], wanted, (element) => texts.get(element) ?? "");
}

/** Names are costly to compute, so many elements first go through a cheaper test. */
const prefiltered = (elements: Element[], wanted: string) =>
  elements.length > 100 ? elements.filter(textPrefilter(wanted)) : elements;

function byLabel(wanted: string): Element[] {
  const fields = "input,select,textarea,[contenteditable],[aria-label],[aria-labelledby]";
  const labelled = queryRoots(`${fields},button,meter,output,progress`).filter(
    (element) => element.matches(fields) || labelsOf(element).length,
  );
  return bestMatches(prefiltered(labelled, wanted), wanted, (element) => nameOf(element));
}

function byRole(role: string, name: string): Element[] {
  const elements = queryRoots(candidateSelectorFor(role)).filter((element) => roleOf(element) === role);
  // An outline shows these by their content, so that is what a caller will ask for.
  const isShownByContent = cellRoles.has(role) || /^(row|listitem|alert|status)$/.test(role);
  return name
    ? bestMatches(prefiltered(elements, name), name, (element) => nameOf(element, isShownByContent ? "heading" : role))
    : elements;
}
