// What hides, clips or covers an element.

import { computed, holds, isOnTopLayer, isSet, lendsOverflow, TRANSFORMS } from "../dom/containing-block";
import { boxOf, elementAt } from "../dom/geometry";
import { closest, isFrame, isTag, isVisible } from "../dom/tree";
import { describe, hintOf } from "../outline/describe";
import { refOf } from "../outline/refs";
import type { Line, Obstacle, ObstacleKind, Rect } from "../wire.gen";

/** The longhands that an obstacle may name, so that their values are gathered. */
export const OBSTACLE_PROPERTIES =
  "display visibility opacity content-visibility overflow-x overflow-y contain clip clip-path mask-image pointer-events transform scale translate rotate filter backdrop-filter perspective will-change isolation mix-blend-mode z-index position".split(
    " ",
  );

export const rectOf = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });

/** An ancestor goes by its tag: its text would repeat the page. */
const briefly = (element: Element): Line => ({ role: element.localName, hint: hintOf(element), ref: refOf(element) });

export function obstaclesOf(lineage: [Element, ...Element[]], viewport: Rect): Obstacle[] {
  const [element] = lineage;
  const obstacles: Obstacle[] = [];
  const blame: Blame = (kind, by, more) =>
    obstacles.push({ kind, level: lineage.indexOf(by), by: by === element ? undefined : briefly(by), ...more });

  findAbsence(lineage, blame);
  if (obstacles[0]) return obstacles;
  /** The ancestor from which an inherited value comes. */
  const origin = (property: string) => {
    const differs = lineage.findIndex((box) => computed(box, property) !== computed(element, property));
    return lineage.at(differs < 0 ? -1 : differs - 1) ?? element;
  };
  if (computed(element, "visibility") !== "visible") blame("style", origin("visibility"), { property: "visibility" });
  for (const box of lineage) {
    if (computed(box, "opacity") === "0") blame("style", box, { property: "opacity" });
    if (box !== element && isFrame(box) && computed(box, "visibility") !== "visible")
      blame("style", box, { property: "visibility" });
  }
  const isHidden = obstacles.length > 0;

  const box = boxOf(element);
  if (box.width && box.height) {
    const showing = findClips(lineage, box, viewport, blame);
    if (showing && !isHidden) obstacles.push(...findCover(lineage, showing));
  } else if (computed(element, "display") !== "contents") {
    const isFlat = (at: Element) => /^matrix\(0, 0,|, 0, 0, [^,]+, [^,]+\)$/.test(computed(at, "transform"));
    const flat = lineage.find((at) => isFlat(at) || /(^| )0( |$)/.test(computed(at, "scale")));
    if (flat) blame("style", flat, { property: isFlat(flat) ? "transform" : "scale" });
    else blame("empty", element, { partly: isVisible(element) });
  }
  findOverflow(element, blame);
  if (computed(element, "pointer-events") === "none")
    blame("pointer", origin("pointer-events"), { property: "pointer-events" });
  const inert = lineage.find((at) => at.hasAttribute("inert"));
  if (inert) blame("inert", inert);
  return obstacles;
}

type Blame = (kind: ObstacleKind, by: Element, more?: Partial<Obstacle>) => void;

/** Why the element takes no part in the layout. */
function findAbsence(lineage: Element[], blame: Blame): void {
  lineage.forEach((box, level) => {
    const child = lineage[level - 1];
    if (computed(box, "display") === "none") blame("style", box, { property: "display" });
    if (!child) return;
    if (computed(box, "content-visibility") === "hidden") blame("style", box, { property: "content-visibility" });
    if (isTag(box, "details") && !box.open && !isTag(child, "summary")) blame("closed", box);
    if (box.shadowRoot && child.parentNode === box) blame("unslotted", box);
  });
}

function intersect(a: Rect, b: Rect, across = true, down = true): Rect {
  const [x, y] = [across ? Math.max(a.x, b.x) : a.x, down ? Math.max(a.y, b.y) : a.y];
  const width = across ? Math.min(a.x + a.width, b.x + b.width) - x : a.width;
  const height = down ? Math.min(a.y + a.height, b.y + b.height) - y : a.height;
  return { x, y, width: Math.max(width, 0), height: Math.max(height, 0) };
}

function paddingBox(element: Element): Rect {
  const box = element.getBoundingClientRect();
  const { offsetWidth, offsetHeight } = element as HTMLElement;
  if (!offsetWidth || !offsetHeight) return boxOf(element);
  const [across, down] = [box.width / offsetWidth, box.height / offsetHeight];
  const { clientLeft, clientTop, clientWidth, clientHeight } = element;
  return boxOf(
    element,
    new DOMRect(box.x + clientLeft * across, box.y + clientTop * down, clientWidth * across, clientHeight * down),
  );
}

/** Blames what clips the element, and returns the part that shows. */
function findClips(lineage: [Element, ...Element[]], whole: Rect, viewport: Rect, blame: Blame): Rect | undefined {
  let showing = whole;
  const narrow = (to: Rect, kind: ObstacleKind, by: Element, property?: string) => {
    if (showing.width - to.width >= 1 || showing.height - to.height >= 1 || !to.width || !to.height) {
      blame(kind, by, { property, size: to, partly: !!(to.width && to.height) });
    }
    showing = to;
    return to.width && to.height;
  };
  let position = "";
  let isLifted = false;
  for (const box of lineage) {
    if (isLifted && !isFrame(box)) continue;
    for (const property of ["clip-path", "clip", "mask-image"]) {
      const applies = property !== "clip" || /absolute|fixed/.test(computed(box, "position"));
      if (applies && isSet(box, property)) blame("shape", box, { property });
    }
    if (!holds(box, position)) continue;
    position = computed(box, "position");
    isLifted = isOnTopLayer(box);
    if (box === lineage[0] || lendsOverflow(box)) continue;
    if (isFrame(box)) {
      if (!narrow(intersect(showing, paddingBox(box)), "scroll", box)) return;
    } else if (!/^(inline|contents|table-row.*)$/.test(computed(box, "display")) || box.localName === "svg") {
      const cut = (across: boolean) => intersect(showing, paddingBox(box), across, !across);
      const property = cut(false).height < showing.height ? "overflow-y" : "overflow-x";
      const [across, down] = ["overflow-x", "overflow-y"].map((name) => computed(box, name) !== "visible");
      if (across || down) {
        const kind = /auto|scroll/.test(computed(box, property)) ? "scroll" : "clip";
        if (!narrow(intersect(showing, paddingBox(box), across, down), kind, box, property)) return;
      } else if (/paint|strict|content/.test(computed(box, "contain"))) {
        if (!narrow(intersect(showing, paddingBox(box)), "clip", box, "contain")) return;
      }
    }
  }
  const inView = intersect(showing, viewport);
  // That something long runs off the bottom is no news.
  if (!inView.height || showing.width - inView.width >= 1) narrow(inView, "viewport", lineage[0]);
  return inView.width && inView.height ? inView : undefined;
}

function findOverflow(element: Element, blame: Blame): void {
  const { scrollWidth: width, scrollHeight: height, clientWidth, clientHeight } = element;
  const property = width > clientWidth + 1 ? "overflow-x" : height > clientHeight + 1 ? "overflow-y" : "";
  if (!property || lendsOverflow(element) || computed(element, "display") === "inline") return;
  // Glyphs reach a little out of a tight line.
  if (
    property === "overflow-y" &&
    computed(element, property) === "visible" &&
    height - clientHeight < parseFloat(computed(element, "font-size")) / 2
  )
    return;
  blame("overflow", element, { property, size: { x: 0, y: 0, width, height } });
}

function findCover(lineage: [Element, ...Element[]], showing: Rect): Obstacle[] {
  const [element] = lineage;
  // Hit testing cannot tell what lies over something that it passes through.
  if (computed(element, "pointer-events") === "none") return [];
  const lines = [...element.getClientRects()].slice(0, 4).map((rect) => intersect(boxOf(element, rect), showing));
  const fractions = [0.5, 0.15, 0.85];
  const points = lines
    .filter(({ width, height }) => width && height)
    .flatMap(({ x, y, width, height }) =>
      fractions.flatMap((down) => fractions.map((across) => ({ x: x + width * across, y: y + height * down }))),
    );
  const covers = points.flatMap((point) => {
    const hit = elementAt(point);
    if (!hit || closest(hit, (at) => at === element)) return [];
    // An ancestor shows through where the element is rounded or clipped; it covers only if the element is found below it.
    const below = (element.getRootNode() as Document).elementsFromPoint(point.x, point.y);
    return lineage.includes(hit) && !below.includes(element) ? [] : [hit];
  });
  if (!covers[0]) return [];
  const isLayer = (at: Element) => !lineage.includes(at) && computed(at, "position") !== "static";
  const cover =
    closest(covers[0], (at) => isLayer(at) && (isSet(at, "z-index") || isOnTopLayer(at))) ??
    closest(covers[0], isLayer) ??
    covers[0];
  const detail = isOnTopLayer(cover)
    ? "top layer"
    : `position: ${computed(cover, "position")}; z-index: ${computed(cover, "z-index")}`;
  const by = lineage.includes(cover) ? briefly(cover) : describe(cover);
  return [{ kind: "cover", by, detail, partly: covers.length < points.length }, ...findTrap(lineage, cover)];
}

/** The outermost stacking context that keeps a z-index within it from counting against the cover. */
function findTrap(lineage: Element[], cover: Element): Obstacle[] {
  const raised = lineage.findIndex((at) => isSet(at, "z-index"));
  const shared = lineage.indexOf(closest(cover, (at) => lineage.includes(at)) as Element);
  for (let level = shared - 1; raised >= 0 && level > raised; level--) {
    const box = lineage[level] as Element;
    const position = computed(box, "position");
    const property =
      [...(position === "static" ? [] : ["z-index"]), ...TRANSFORMS, "isolation", "mix-blend-mode", "clip-path"].find(
        (name) => isSet(box, name),
      ) ?? (computed(box, "opacity") !== "1" ? "opacity" : /fixed|sticky/.test(position) ? "position" : "");
    if (property) return [{ kind: "stack", by: briefly(box), level, property }];
  }
  return [];
}
