import { allRoots, isVisible } from "../../dom/tree";
import { roleOf } from "../role";
import { queryRoots, type Selector } from "./query";

const MAX_COMPARED = 2000;

function pairsOf(text: string): Set<string> {
  const letters = ` ${text
    .slice(0, 80)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()} `;
  const pairs = new Set<string>();
  for (let at = 1; at < letters.length; at++) pairs.add(letters.slice(at - 1, at + 1));
  return pairs;
}

/** Up to three visible elements whose text, label, id or class is most like what a selector asked for. */
export function nearest({ form, text, role }: Selector): Element[] {
  // The last step of a CSS selector names its target.
  const wanted = pairsOf(form === "css" ? text.replace(/.*[ >](?=[#.\w])(?!.*\])|\[[\w-]+\W?=/g, "") : text);
  const likenesses = new Map<string, number>();
  const likeness = (candidate?: string | null): number => {
    if (!candidate) return 0;
    let known = likenesses.get(candidate);
    if (known === undefined) {
      const pairs = pairsOf(candidate);
      known = (2 * [...pairs].filter((pair) => wanted.has(pair)).length) / (pairs.size + wanted.size);
      likenesses.set(candidate, known);
    }
    return known;
  };

  const controls = "a,button,input,select,textarea,summary,label,[role],[aria-label],[onclick],[tabindex]";
  const others = form === "css" ? "[id],[class],[data-testid]" : "h1,h2,h3,h4,p,li,span,td";
  const roots = allRoots();
  const candidates = new Set([controls, others].flatMap((css) => queryRoots(css, roots).slice(0, MAX_COMPARED)));
  const scores = new Map<Element, number>();
  for (const candidate of candidates) {
    const attributes = form === "css" ? ["id", "name", "data-testid"] : ["aria-label", "placeholder", "title"];
    const texts = attributes.map((name) => candidate.getAttribute(name));
    if (form === "css") texts.push(...candidate.classList);
    if (candidate.childElementCount < 4) texts.push(candidate.textContent?.trim().slice(0, 80) ?? "");
    const element = (candidate as HTMLLabelElement).control ?? candidate;
    const score = Math.max(...texts.map(likeness)) + (form === "role" && roleOf(element) === role ? 0.4 : 0);
    if (score >= 0.4 && score > (scores.get(element) ?? 0)) scores.set(element, score);
  }
  const found: Element[] = [];
  for (const [element] of [...scores].sort((a, b) => b[1] - a[1])) {
    const isKin = found.some((other) => other.contains(element) || element.contains(other));
    if (!isKin && isVisible(element) && found.push(element) === 3) break;
  }
  return found;
}
