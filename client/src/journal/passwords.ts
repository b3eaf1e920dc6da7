// A "show password" button changes a field's type, but not what the field is for.

/** The fields that have been seen to hold a password. */
export const passwords = new WeakSet<Node>();

export function notePasswordShown({ target, attributeName, oldValue }: MutationRecord): void {
  if (attributeName === "type" && oldValue?.toLowerCase() === "password") passwords.add(target);
}

const observer = new MutationObserver((records) => records.forEach(notePasswordShown));

/** A field in a shadow root is out of the observer's sight, but typing in it is not. */
function noteTyping(event: Event): void {
  const field = event.composedPath()[0] as HTMLInputElement;
  if (field.type === "password") passwords.add(field);
}

function followFrame({ target }: Event): void {
  const inner = (target as HTMLIFrameElement).contentDocument;
  if (inner) watchPasswords(inner);
}

/** Remembers the passwords that the person shows, which may be long before a tool looks. */
export function watchPasswords(root: Document): void {
  observer.observe(root, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  root.addEventListener("input", noteTyping, true);
  root.addEventListener("load", followFrame, true);
}
