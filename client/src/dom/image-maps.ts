// An <area> has no box of its own: it is a part of the image that uses its map.
import { isTag } from "./tree";

export function areasOf(image: HTMLImageElement): HTMLAreaElement[] {
  if (!image.useMap) return [];
  const name = CSS.escape(image.useMap.slice("#".length));
  const map = (image.getRootNode() as Document).querySelector(`map[name="${name}"],map[id="${name}"]`);
  return [...(map?.querySelectorAll<HTMLAreaElement>("area[href]") ?? [])];
}

/** The image on which an area is drawn. Any other element is drawn by itself. */
export function drawnElementOf(element: Element): Element {
  if (!isTag(element, "area")) return element;
  const images = (element.getRootNode() as Document).querySelectorAll<HTMLImageElement>("img[usemap]");
  return [...images].find((image) => areasOf(image).includes(element)) ?? element;
}

const coordsOf = (area: HTMLAreaElement) => (area.coords.match(/-?[\d.]+/g) ?? []).map(Number);

/** The box around an area's shape, in its frame's viewport. */
export function areaBox(area: HTMLAreaElement): DOMRect {
  const image = drawnElementOf(area).getBoundingClientRect();
  const numbers = coordsOf(area);
  if (numbers.length < 3 || /^default$/i.test(area.shape)) return image;
  const [x = 0, y = 0, radius = 0] = numbers;
  const corners = /^circ/i.test(area.shape) ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const xs = corners.filter((_, at) => at % 2 === 0);
  const ys = corners.filter((_, at) => at % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top);
}

/** The area at a point of the image's viewport. Firefox sends a click there, but its hit tests give the image. */
export function areaAt(image: HTMLImageElement, pointX: number, pointY: number): Element | undefined {
  const corner = image.getBoundingClientRect();
  const [x, y] = [pointX - corner.x, pointY - corner.y];
  return areasOf(image).find((area) => {
    const numbers = coordsOf(area);
    const [a = 0, b = 0, c = 0, d = 0] = numbers;
    if (/^default$/i.test(area.shape)) return true;
    const shape = new Path2D(/^poly/i.test(area.shape) ? `M${numbers.join(" ")}Z` : undefined);
    if (/^circ/i.test(area.shape)) shape.arc(a, b, Math.abs(c), 0, 2 * Math.PI);
    else if (!/^poly/i.test(area.shape)) shape.rect(a, b, c - a, d - b);
    return new OffscreenCanvas(1, 1).getContext("2d")?.isPointInPath(shape, x, y, "evenodd");
  });
}
