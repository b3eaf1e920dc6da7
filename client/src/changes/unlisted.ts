// Changes that an outline does not show. They keep a report from saying that nothing happened when something did.

import { isVisible } from "../dom/tree";
import { describe } from "../outline/describe";
import type { Changes, Line, Restyle } from "../wire.gen";
import { type Effects, tellingClasses } from "./effects";
import type { Trail } from "./mutation-log";
import { boxOf, isAmong, isOnShow } from "./nodes";
import { isSmall, liveRoots } from "./visibility-index";

const MAX_LISTED = 3;
/** A larger element goes by its tag alone. */
const DESCRIBED_SIZE = 40;
const SHEET = "style,link[rel~=stylesheet]";

export const brief = (element: Element): Line =>
  isSmall(element, DESCRIBED_SIZE) ? describe(element) : { role: element.localName };

export function lesserChanges({ arrived, edited, restyled }: Effects, trail: Trail): Changes {
  const shown = restyled.filter(({ element }) => !isAmong(element, arrived) && isOnShow(element));
  const boxes = [...new Set([...arrived, ...edited].map(boxOf))].filter((box) => !!box?.isConnected) as Element[];
  const touched = [...boxes, ...restyled.map(({ element }) => element), ...[...trail.removed].flat().map(boxOf)];
  return {
    unlisted: boxes
      .slice(0, 100)
      .filter((box) => isOnShow(box) && isVisible(box))
      .slice(0, MAX_LISTED)
      .map(brief),
    restyled: shown.slice(0, MAX_LISTED).map(({ element, attribute, before }): Restyle => {
      const classes = attribute === "class" && {
        before: tellingClasses(before),
        after: tellingClasses(element.getAttribute("class") ?? ""),
      };
      return { element: brief(element), attribute, ...classes };
    }),
    moreRestyled: Math.max(shown.length - MAX_LISTED, 0),
    sheets: touched.some((element) => element?.matches(SHEET)),
    opaque: opaqueElement()?.localName,
  };
}

/** A canvas or another origin's frame, where a change would leave no trace. */
function opaqueElement(): Element | undefined {
  return liveRoots()
    .flatMap((root) => [...root.querySelectorAll<HTMLIFrameElement>("canvas,iframe")])
    .find((element) => !element.contentDocument && isVisible(element));
}
