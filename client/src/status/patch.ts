// Applies a fresh drawing to the page, leaving alone what is the same, and so its focus, selection and open state.

const keyOf = (node: Node) => (node instanceof HTMLElement ? node.tagName + node.className + node.dataset.key : "");

/** Makes a node's children like another's. It removes none that `isKept`, and changes none that `isFrozen`. */
export function patch(
  shown: Node,
  wanted: Node,
  rules: { isKept: (node: Node) => boolean; isFrozen: (node: Node) => boolean },
): void {
  if (rules.isFrozen(shown)) return;
  if (shown instanceof Text && shown.data !== wanted.nodeValue) shown.data = wanted.nodeValue ?? "";
  if (shown instanceof HTMLElement) delete shown.dataset.gone;
  const unused = [...shown.childNodes];
  const matched = [...wanted.childNodes].map((child) => {
    const key = keyOf(child);
    const at = unused.findIndex((other) => keyOf(other) === key);
    const [same] = at < 0 ? [] : unused.splice(at, 1);
    if (same && !same.isEqualNode(child)) patch(same, child, rules);
    return same ?? child;
  });
  for (const child of unused) {
    if (child instanceof HTMLElement && rules.isKept(child)) child.dataset.gone = "";
    else child.remove();
  }
  // A node that is moved loses its focus and scroll, so nothing is moved past one that was kept.
  let next = shown.firstChild;
  for (const child of matched) {
    while (child.parentNode === shown && next && unused.includes(next)) next = next.nextSibling;
    if (child === next) next = child.nextSibling;
    else shown.insertBefore(child, next);
  }
}

/** Removes the indentation between the rows of lists, which has no key and so would make the rows move around it. */
export function removeIndentation(root: ParentNode): void {
  for (const list of root.querySelectorAll("div[data-live], .console, .load")) {
    for (const child of [...list.childNodes]) if (child instanceof Text) child.remove();
  }
}
