// Keeps what a person is reading where it is, while more arrives.

const all = (root: ParentNode, selector: string) => [...root.querySelectorAll<HTMLElement>(selector)];

const isAtItsEnd = (box: Element) => box.scrollHeight - box.scrollTop - box.clientHeight < 8;

function holdsSelection(node: Node): boolean {
  const selection = getSelection();
  return !!selection && !selection.isCollapsed && node.contains(selection.anchorNode);
}

/** A console follows its last line. Scrolled back, or with text selected, it stands still: a flood would push those lines out. */
export const isConsoleBeingRead = (node: Node) =>
  node instanceof Element && node.matches("[open] > .console") && (!isAtItsEnd(node) || holdsSelection(node));

export const isOpenRow = (node: Node) => node instanceof HTMLDetailsElement && node.open;

/** The columns scroll by themselves on a wide screen, and with the document on a narrow one. */
function scrollers(): Element[] {
  const columns = all(document, ".column").filter((column) => getComputedStyle(column).overflowY === "auto");
  return columns.length ? columns : [document.documentElement];
}

/** The row that is being read. At the top of a list with nothing open there is none, so that new rows come into view. */
function anchorIn(scroller: Element): Element | undefined {
  const top = document.querySelector("header")?.getBoundingClientRect().bottom ?? 0;
  const inView = all(scroller, ".card > *").filter((row) => {
    const box = row.getBoundingClientRect();
    return box.bottom > top && box.top < innerHeight;
  });
  const open = inView.filter((row) => row.matches("[data-live] > [open]"));
  const chosen = open.find((row) => row.matches(":hover")) ?? open.find((row) => row.contains(document.activeElement));
  return chosen ?? open[0] ?? (scroller.scrollTop > 0 ? inView[0] : undefined);
}

/** Makes a change, and scrolls so that what was being read has not moved. */
export function keepingPlace(change: () => void): void {
  const following = all(document, "[open] > .console").filter((box) => !isConsoleBeingRead(box));
  const places = scrollers().map((scroller) => {
    const anchor = anchorIn(scroller);
    return { scroller, anchor, top: anchor?.getBoundingClientRect().top ?? 0 };
  });
  change();
  for (const box of following) box.scrollTop = box.scrollHeight;
  for (const { scroller, anchor, top } of places) {
    const moved = anchor?.isConnected ? anchor.getBoundingClientRect().top - top : 0;
    if (Math.abs(moved) >= 1) scroller.scrollTop += Math.round(moved);
  }
}
