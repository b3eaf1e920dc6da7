// Tells a row that has changed from an element that now draws another row, as unkeyed and virtual lists make it do.
import { neighboursOf, placeOf, type RowContent, readRow, type SeenRow } from "./rows";

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
const wordsOfRow = (row: RowContent) => wordsIn(row.texts.join(" "));

/** The texts that tell a row from the others. */
const keysOf = (row: RowContent, others: RowContent[]) =>
  row.texts.filter((text) => /[\p{L}\p{N}]/u.test(text) && !others.some((other) => other.texts.includes(text)));

/** The keys in columns where every row has a text of its own, as with names and unlike with states. */
function namesOf({ content, neighbours }: SeenRow): string[] {
  return keysOf(content, neighbours).filter((key) => {
    const column = neighbours.map((other) => other.texts[content.texts.indexOf(key)]);
    return new Set(column).size === column.length;
  });
}

/** A rank or an avatar's initials, which another row may come to have. */
const isShortLabel = (text: string) => /^(\W?\d{1,2}\W?|[A-Z]{1,2})$/.test(text);

/** The text by which a person would call a row. */
function titleOf(seen: SeenRow): string | undefined {
  const keys = [...namesOf(seen), ...keysOf(seen.content, seen.neighbours)];
  const isAmongNames = (key: string) =>
    seen.neighbours.some(({ texts }) => /\p{L}{3}/u.test(texts[seen.content.texts.indexOf(key)] ?? ""));
  return keys.find((key) => !isShortLabel(key) || isAmongNames(key)) ?? keys[0];
}

const childrenOfList = (list?: Node | null) => [...((list as ParentNode | undefined)?.children ?? [])];

/** Whether a row that was seen has become another. `controlText` is the text of the element that has the ref. */
export function isReused(seen: SeenRow, row: Element, controlText: string): boolean {
  const now = readRow(row);
  if (now.all === seen.content.all) return false;
  const others = neighboursOf(row).map(readRow);
  const title = titleOf(seen);
  if (!title) return hasTradedPlaces(seen, now, others);
  const remaining = seen.neighbours.filter((neighbour) => isAmong(neighbour, seen, others)).length;
  // A row that is being edited has its title in a field.
  if (now.all.split("\n").includes(title) || now.texts.includes(title))
    return keepsTitleByChance(seen, now, title, remaining);

  const isListReplaced = !remaining || remaining < seen.neighbours.length / 2;
  if (isListReplaced || hasTradedPlaces(seen, now, others)) return true;
  if (childrenOfList(row.parentNode).some((other) => readRow(other).texts.includes(title))) return true;
  if (title === controlText) return !isRelabelled(seen, row, now, title);
  const hasMoved = placeOf(row) !== seen.place || row.parentElement?.childElementCount !== seen.listLength;
  return hasMoved || !isRenamed(seen, now, title);
}

function keepsTitleByChance(seen: SeenRow, now: RowContent, title: string, remainingNeighbours: number): boolean {
  const isLost = (text: string) => !now.texts.includes(text);
  const names = namesOf(seen);
  // A title that is unique only for now, as a state may be, counts for less than a short id.
  if (!names.includes(title) && names.some(isLost)) return true;
  const otherKeys = keysOf(seen.content, seen.neighbours).filter((key) => key !== title);
  const isListNew = seen.neighbours.length > 0 && !remainingNeighbours;
  return isListNew && otherKeys.length > 0 && otherKeys.every(isLost);
}

/** Whether a row that alone has lost its title keeps another name, or most of that one. */
function isRenamed(seen: SeenRow, now: RowContent, title: string): boolean {
  const column = seen.content.texts.indexOf(title);
  if (seen.neighbours.some((other) => other.texts[column] === now.texts[column])) return false;
  if (namesOf(seen).some((name) => !isShortLabel(name) && now.texts.includes(name))) return true;
  return now.texts.some((text) => isEditOf(title, text, seen.neighbours, false));
}

/** A button may go from "Play" to "Pause", unless its label is made like those of the other rows. */
function isRelabelled({ neighbours }: SeenRow, row: Element, now: RowContent, label: string): boolean {
  if (now.texts.some((text) => isEditOf(label, text, neighbours, true))) return true;
  const isTemplated = neighbours.every((other) => wordsIn(label).some((word) => wordsOfRow(other).includes(word)));
  return !isTemplated && !/^(option|treeitem)$/.test(row.role ?? "");
}

/** Whether the row says what only a neighbour said, or a neighbour says what only the row said. */
function hasTradedPlaces({ content, neighbours }: SeenRow, now: RowContent, others: RowContent[]): boolean {
  const count = (rows: RowContent[], { all }: RowContent) => rows.filter((row) => row.all === all).length;
  const tookOver = count(neighbours, now) === 1 && !count(others, now);
  const gaveAway = !count(neighbours, content) && count(others, content) > 0;
  return tookOver || gaveAway;
}

/** Whether a neighbour is still there, going by the first word that was its own. */
function isAmong(neighbour: RowContent, seen: SeenRow, rows: RowContent[]): boolean {
  if (rows.some((row) => row.all === neighbour.all)) return true;
  const rest = [seen.content, ...seen.neighbours].filter((row) => row !== neighbour).flatMap(wordsOfRow);
  const own = wordsOfRow(neighbour).filter((word) => !rest.includes(word));
  const word = own.find((word) => !isShortLabel(word));
  return !!word && rows.some((row) => wordsOfRow(row).includes(word));
}

/** Whether a title has only gained words, or changed a count or what follows its name: "Ann: paid". */
function isEditOf(title: string, text: string, neighbours: RowContent[], isLabel: boolean): boolean {
  const taken = neighbours.flatMap(wordsOfRow);
  const name = wordsIn(title.split(/[:—–|(·,]| - /)[0] ?? "");
  const own = name.find((word) => !taken.includes(word));
  const words = wordsIn(text);
  // The verb in a button's label may change: "Follow Ann".
  const needed = name.filter((word) => word === own || (/\D/.test(word) && !(isLabel && taken.includes(word))));
  return !!own && needed.every((word) => words.includes(word));
}

/** The one element that draws a row now, if that is certain. */
export function findRow(seen: SeenRow): Element | undefined {
  const list = seen.list.deref();
  const isListInPage = !!list?.isConnected;
  const candidates = isListInPage
    ? childrenOfList(list)
    : [...document.getElementsByTagName(seen.tag)].filter((row) => row.classList[0] === seen.className);
  const rows = candidates.map((row) => ({ row, content: readRow(row) }));
  if (!seen.content.all || seen.neighbours.some((other) => other.all === seen.content.all)) return undefined;
  let same = rows.filter(({ content }) => content.all === seen.content.all);
  const title = titleOf(seen);
  if (!same.length && isListInPage && title && !isShortLabel(title) && namesOf(seen).includes(title))
    same = rows.filter(({ content }) => content.texts.includes(title));
  return same.length === 1 ? same[0]?.row : undefined;
}
