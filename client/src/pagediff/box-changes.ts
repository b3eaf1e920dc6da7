import type { BoxShift, LayoutSuspect } from "../wire.gen";
import { NONE } from "./align";
import { type Comparison, forEachPair, isMoved, isResized } from "./comparison";

const tenths = (length: number) => Math.round(length * 10) / 10;

/** Counts the elements that moved, by distance, and those whose size changed. */
export function shiftsOf(comparison: Comparison): BoxShift[] {
  const { inScope, isRestless } = comparison;
  const shifts = new Map<string, BoxShift>();
  forEachPair(comparison, (old, present, element) => {
    if (isRestless[present.parent]) isRestless[element] = 1;
    if (!inScope[element] || isRestless[element] || !old.isShown || !present.isShown) return;
    const resized = isResized(old, present);
    if (!resized && !(isMoved(old, present) && (present.width || present.height))) return;
    const [x, y] = resized ? [0, 0] : [tenths(present.x - old.x), tenths(present.y - old.y)];
    const key = resized ? "size" : `${x} ${y}`;
    const shift = shifts.get(key) ?? { x, y, element, count: 0 };
    // The innermost of the first boxes that grew is the likeliest cause.
    if (resized && (!shift.count || present.parent === shift.element)) {
      shift.element = element;
      shift.size = { x: 0, y: 0, width: present.width, height: present.height };
    }
    shift.count++;
    shifts.set(key, shift);
  });
  return [...shifts.values()];
}

export function suspectsOf({ before, after, toAfter, inScope, isRestless }: Comparison) {
  const carriedOver = (suspect: LayoutSuspect) => ({
    ...suspect,
    element: toAfter[suspect.element] ?? NONE,
    other: toAfter[suspect.other] ?? NONE,
  });
  const counts = ({ element, other }: LayoutSuspect) =>
    (inScope[element] || inScope[other]) && !isRestless[element] && !isRestless[other];
  return { suspectsBefore: before.suspects.map(carriedOver), suspects: after.suspects.filter(counts) };
}
