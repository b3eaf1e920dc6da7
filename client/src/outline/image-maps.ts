// An <area> has no box of its own: it is a part of the image that uses its map.
import { isTag } from "../dom/tree";

export function areasOf(image: HTMLImageElement): Element[] {
  if (!image.useMap) return [];
  const name = CSS.escape(image.useMap.slice("#".length));
  const map = (image.getRootNode() as Document).querySelector(`map[name="${name}"],map[id="${name}"]`);
  return [...(map?.querySelectorAll("area[href]") ?? [])];
}

/** The image on which an area is drawn. Any other element is drawn by itself. */
export function drawnElementOf(element: Element): Element {
  if (!isTag(element, "area")) return element;
  const images = (element.getRootNode() as Document).querySelectorAll<HTMLImageElement>("img[usemap]");
  return [...images].find((image) => areasOf(image).includes(element)) ?? element;
}

/** The box around an area's shape, in its frame's viewport. */
export function areaBox(area: HTMLAreaElement): DOMRect {
  const image = drawnElementOf(area).getBoundingClientRect();
  const numbers = (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);
  if (numbers.length < 3 || /^default$/i.test(area.shape)) return image;
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const xs = corners.filter((_, at) => at % 2 === 0);
  const ys = corners.filter((_, at) => at % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}
