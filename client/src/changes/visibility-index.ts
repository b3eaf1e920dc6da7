// What a MutationObserver cannot tell: which elements were hidden, and what the fields held, before an action.
// It is taken once and then kept up from mutations, so that an action costs what it changes and not the page's size.
import { isCollapsed, isElement, isFrame, isTag, ownElements, parentOf, styleOf, viewOf } from "../dom/tree";
import { followClose } from "../instrument/early-events";
import { hookAll } from "../instrument/hooks";
import { wrap } from "../instrument/unregistered";

/** A change to an element can restyle its neighbours. They are looked at up to an ancestor of this many elements. */
const NEIGHBOURHOOD = 1500;
/** More changed elements than this, and the whole page is looked at again. */
const MAX_DIRTY = 500;

const FIRST_PARTS = 10;
const SEEN = { visibilityProperty: true, opacityProperty: true };
const OBSERVED = { subtree: true, childList: true, attributeOldValue: true, characterDataOldValue: true };
/** Elements whose children are never drawn as they stand, or are too many to matter. */
const UNOPENED = /^(head|script|style|template|select|datalist|textarea|svg|noscript)$/;

/** Hears what the ledger learns while an action is watched. */
export interface Listener {
  mutated(records: MutationRecord[]): void;
  flipped(element: Element, shown: boolean): void;
  fieldChanged(field: Element, before: string): void;
}

/** The outermost elements that are not shown. */
export const hidden = new Set<Element>();
/** Elements that were hidden once, and so may be again without a change of their own. */
const toggling = new Set<Element>();
export const animated = new WeakSet<Element>();
const fields = new Map<Element, string>();
const dirty = new Set<Element>();
let known = new WeakSet<Node>();
let roots: (Document | ShadowRoot)[] = [];
let observer: MutationObserver | undefined;
let listener: Listener | undefined;
let hooksShadows = false;

export function fieldState(field: Element): string {
  const { value, checked, indeterminate, paused } = field as HTMLInputElement & HTMLMediaElement;
  const chosen = [...((field as HTMLSelectElement).selectedOptions ?? [])].map((option) => option.index);
  return `${checked}${indeterminate}${paused}${chosen} ${value}`;
}

const isFading = (element: Element) =>
  element
    .getAnimations()
    .some(({ playState, effect }) => playState === "running" && effect?.getTiming().iterations === 1);

/** Whether something near the start of an invisible or collapsed element is drawn all the same. */
function showsThrough(element: Element, test = (_part: HTMLElement, _whole: Element) => true): boolean {
  const parts = element.getElementsByTagName("*") as HTMLCollectionOf<HTMLElement>;
  for (let at = 0, part = parts[0]; part && at < FIRST_PARTS; part = parts[++at]) {
    if (part.checkVisibility(SEEN) && test(part, element)) return true;
  }
  return false;
}

/** Text for screen readers, a pixel high, escapes clipping too. */
const escapes = (part: HTMLElement, whole: Element) =>
  /fixed|absolute/.test(styleOf(part).position) && part.offsetHeight > 1 && !whole.contains(part.offsetParent);

function isShown(element: Element): boolean {
  // In WebKit a fade can end a rounding error short of 0, which counts as visible.
  if (!element.checkVisibility(SEEN) || (animated.has(element) && Number(styleOf(element).opacity) < 0.001)) {
    const style = styleOf(element);
    if (style.display === "contents") return true;
    // A styled checkbox is transparent, and is shown all the same. So is what has only begun to fade in.
    return (
      element.checkVisibility() &&
      (fields.has(element) || (style.visibility === "visible" ? isFading(element) : showsThrough(element)))
    );
  }
  return (
    !element.firstChild ||
    !!(element.clientHeight && element.clientWidth) ||
    !isCollapsed(element) ||
    showsThrough(element, escapes)
  );
}

function observe(root: Document | ShadowRoot): void {
  if (known.has(root)) return;
  known.add(root);
  roots.push(root);
  observer?.observe(root, OBSERVED);
  hookAll(viewOf(root));
  // A frame's new document, and a popover, come without a mutation.
  for (const type of ["load", "beforetoggle"]) root.addEventListener(type, onEvent, true);
}

function onEvent({ type, target }: Event): void {
  const node = target as Node;
  if (type === "beforetoggle" && isTag(node, "dialog") && node.open) followClose(node);
  if (isElement(node)) touch(node);
  // Of another origin's frame, its load is all that can be seen.
  if (isFrame(node) && !node.contentDocument) listener?.flipped(node, true);
}

/** Asks for an element and its neighbours to be looked at. */
export function touch(element: Element | null): void {
  if (element && observer && dirty.size <= MAX_DIRTY) dirty.add(element);
}

function hear(records: MutationRecord[]): void {
  for (const { target, type, addedNodes } of records) {
    if (type === "characterData") continue;
    const element = isElement(target) ? target : (target as ShadowRoot).host;
    if (dirty.size > MAX_DIRTY) break;
    // A row added to a long table is no reason to look at the other rows.
    if (type === "attributes" || (element && !dirty.has(element) && isSmall(element, NEIGHBOURHOOD))) touch(element);
    for (const added of addedNodes) if (isElement(added)) touch(added);
  }
  listener?.mutated(records);
}

function flip(element: Element, shown: boolean): void {
  if (shown) hidden.delete(element);
  else hidden.add(element);
  if (!known.has(element)) return;
  toggling.add(element);
  listener?.flipped(element, shown);
}

function scan(element: Element): void {
  if (ownElements.has(element)) return;
  const tag = element.localName;
  if (/^(input|select|textarea|video|audio)$/.test(tag) && !fields.has(element))
    fields.set(element, fieldState(element));
  const shown = isShown(element);
  if (shown === hidden.has(element)) flip(element, shown);
  const wasKnown = known.has(element);
  known.add(element);
  if (!shown || UNOPENED.test(tag)) return;
  const inner = element.shadowRoot ?? (isFrame(element) && element.contentDocument);
  if (inner) {
    // A custom element may be defined long after it was added.
    const arrived = !known.has(inner) && (wasKnown || isFrame(element));
    observe(inner);
    for (let child = inner.firstElementChild; child; child = child.nextElementSibling) scan(child);
    if (arrived) listener?.flipped(element, true);
  }
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) scan(child);
}

/** Whether an element has fewer descendants than a limit, at no more cost than the limit. */
export function isSmall(element: Element, limit: number): boolean {
  return !element.getElementsByTagName("*")[limit];
}

/** The elements to scan for the dirty ones, none of them inside another or inside what is hidden. */
function dirtyRegions(): Element[] {
  const regions = new Set<Element>();
  const small = new Map<Element, boolean>();
  const fits = (box: Element) => small.get(box) ?? small.set(box, isSmall(box, NEIGHBOURHOOD)).get(box);
  const isWhole = dirty.size > MAX_DIRTY;
  for (let element of isWhole ? [document.documentElement] : dirty) {
    if (!element.isConnected) continue;
    // A new style sheet can change anything.
    if (element.matches("style,link")) element = element.ownerDocument.documentElement;
    for (let box = parentOf(element); box && fits(box); box = parentOf(box)) element = box;
    regions.add(element);
  }
  dirty.clear();
  return [...regions].filter((region) => {
    for (let box = parentOf(region); box; box = parentOf(box)) if (regions.has(box) || hidden.has(box)) return false;
    return true;
  });
}

/** Hands the listener the mutations that it has not heard yet. */
export function drainMutations(): void {
  const records = observer?.takeRecords();
  if (records?.length) hear(records);
}

/** Brings the ledger up to date. */
export function refresh(): void {
  drainMutations();
  for (const [field, before] of fields) {
    const state = fieldState(field);
    if (!field.isConnected) fields.delete(field);
    else if (state !== before) {
      fields.set(field, state);
      touch(field);
      listener?.fieldChanged(field, before);
    }
  }
  for (const element of [...hidden, ...toggling]) {
    if (!element.isConnected) {
      toggling.delete(element);
      if (!listener) hidden.delete(element); // The report has yet to ask whether what was removed had been shown.
    } else if (isShown(element) === hidden.has(element)) touch(element);
  }
  for (const region of dirtyRegions()) scan(region);
}

/** The document, and the shadow roots and frames in it that are shown. */
export function liveRoots(): (Document | ShadowRoot)[] {
  roots = roots.filter((root) => root.isConnected && (root.ownerDocument ?? root).defaultView);
  return roots;
}

/** Starts the ledger if need be, and gives it a listener for all that happens from now on, or none. */
export function listen(next: Listener | undefined): void {
  listener = undefined;
  if (!next) return;
  if (!observer) {
    observer = new MutationObserver(hear);
    observe(document);
    touch(document.documentElement);
  }
  if (!hooksShadows) {
    hooksShadows = true;
    wrap(Element.prototype, "attachShadow", (original, _args, host) => {
      if (host.isConnected) touch(host);
      return original();
    });
  }
  refresh();
  listener = next;
}

/** Stops observing and lets go of every element. */
export function closeLedger(): void {
  observer?.disconnect();
  observer = undefined;
  known = new WeakSet();
  roots = [];
  for (const kept of [hidden, toggling, fields, dirty]) kept.clear();
}
