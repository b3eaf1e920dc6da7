/** A frame shares its tab's sessionStorage, so its place among the frames is part of the key. */
function framePath(view: Window): string {
  const { parent } = view;
  if (parent === view) return "";
  let index = 0;
  while (index < parent.length && parent[index] !== view) index++;
  return `${framePath(parent)}/${index}`;
}

const prefix = `web-bridge${framePath(window)}:`;

/** Reads what this tab kept across loads. A copied tab starts with a copy of it. */
export function recall<T>(name: string, view: Window = window): T | undefined {
  try {
    const kept = view.sessionStorage.getItem(prefix + name);
    return kept ? (JSON.parse(kept) as T) : undefined;
  } catch {
    return undefined; // A sandbox has no storage.
  }
}

/** Recalls what the last document left for this one alone, so that a copy of the tab will not find it. */
export function inherit<T>(name: string): T | undefined {
  const kept = recall<T>(name);
  if (kept !== undefined) keep(name, undefined);
  return kept;
}

/** Keeps a value for this tab's later loads; undefined forgets it. */
export function keep(name: string, value: unknown): void {
  try {
    if (value === undefined) sessionStorage.removeItem(prefix + name);
    else sessionStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // Storage is full or forbidden: the next load starts as a new page.
  }
}
