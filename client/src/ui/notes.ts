// The person's notes. They are kept with the tab, and find their elements again after a reload.
import { keep } from "../dom/tab-storage";
import { childrenOf, isElement, isInPage, parentOf, selfAndAncestors } from "../dom/tree";
import { reportInfo } from "../link/info";
import { NOTES_KEY, type Note, notes, ui } from "../link/person";
import { describeInPlace } from "../outline/describe";
import { type Component, type Line, NotesKept } from "../wire.gen";

const childElementsOf = (parent: Element) => childrenOf(parent).filter(isElement);

/** What tells an element from those like it. A ref lasts only as long as its document, and a value may be private. */
const identityOf = ({ role, name, hint, within }: Line): Line => ({ role, name, hint, within });

export function addNote(element: Element, component?: Component): Note {
  const path = selfAndAncestors(element)
    .slice(0, -1)
    .map((inner) => childElementsOf(parentOf(inner) as Element).indexOf(inner))
    .reverse();
  const note: Note = {
    number: (notes.list.at(-1)?.number ?? 0) + 1,
    line: identityOf(describeInPlace(element)),
    component,
    path,
    pathname: location.pathname,
    state: "open",
  };
  notes.elements.set(note, new WeakRef(element));
  notes.list.push(note);
  saveNotes();
  return note;
}

export function removeNote(note: Note): void {
  notes.list = notes.list.filter((other) => other !== note);
  saveNotes();
}

/** Call after any change to a note. */
export function saveNotes(): void {
  notes.list = notes.list.filter((note, index, all) => note.state !== "sent" || index >= all.length - NotesKept);
  keep(NOTES_KEY, notes.list.length ? notes.list : undefined);
  reportInfo();
  ui.onNotes?.();
}

/** The element that was picked or, once the page has drawn it anew, its like in the same place. */
export function elementOf(note: Note): Element | undefined {
  const known = notes.elements.get(note)?.deref();
  if (isInPage(known)) return known;
  if (note.pathname !== location.pathname) return;
  let element: Element | undefined = document.documentElement;
  for (const index of note.path) element &&= childElementsOf(element)[index];
  if (!element) return;
  const isSame = JSON.stringify(identityOf(describeInPlace(element))) === JSON.stringify(note.line);
  if (isSame) notes.elements.set(note, new WeakRef(element));
  return isSame ? element : undefined;
}
