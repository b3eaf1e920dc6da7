// A measured rectangle already has its element's transforms in it. The copy repeats only those that change its shape.
import type { Rect } from "../../wire.gen";
import type { Space } from "../copy/space";

export interface Transform {
  css: string;
  /** Where the copy is placed before `css` applies. */
  rect: Rect;
  scaleX: number;
  scaleY: number;
  /** The content of a rotated, mirrored or skewed box cannot be measured. */
  isRotated?: boolean;
  isIn3D?: boolean;
}

export function transformOf(element: Element, style: CSSStyleDeclaration, rect: Rect, space: Space): Transform {
  const { transform, rotate, scale, translate } = style;
  const zoom = Number(style.zoom) || 1;
  const isUntransformed = transform === "none" && rotate === "none" && scale === "none" && translate === "none";
  const isInlineText = style.display === "inline" && !element.clientWidth;
  if ((isUntransformed && zoom === 1) || isInlineText) return { css: "", rect, scaleX: 1, scaleY: 1 };

  const matrix = new DOMMatrix(transform);
  const [ownX = 1, ownY = ownX] = scale === "none" ? [] : scale.split(" ").map(Number);
  const [scaleX, scaleY] = [matrix.a * ownX * zoom, matrix.d * ownY * zoom];
  const isUpright = !matrix.b && !matrix.c && !matrix.m13 && !matrix.m23 && /^(none|0deg)$/.test(rotate);
  if (isUpright && scaleX > 0 && scaleY > 0) {
    const unscaled = { x: rect.x, y: rect.y, width: rect.width / scaleX, height: rect.height / scaleY };
    return { css: `transform:scale(${scaleX},${scaleY});transform-origin:0 0;`, rect: unscaled, scaleX, scaleY };
  }

  // The centre of the bounding rectangle is that of the box, however it is turned.
  const { offsetWidth = element.clientWidth, offsetHeight = element.clientHeight } = element as HTMLElement;
  const [width, height] = [offsetWidth * space.scaleX, offsetHeight * space.scaleY];
  matrix.m41 = matrix.m42 = 0;
  return {
    css: `transform:${matrix};rotate:${rotate};scale:${scale};transform-style:${style.transformStyle};backface-visibility:${style.backfaceVisibility};`,
    rect: { x: rect.x + (rect.width - width) / 2, y: rect.y + (rect.height - height) / 2, width, height },
    scaleX: 1,
    scaleY: 1,
    isRotated: true,
    isIn3D: Math.abs(matrix.m13) + Math.abs(matrix.m23) > 0.01,
  };
}
