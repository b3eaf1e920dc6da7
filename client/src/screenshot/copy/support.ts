// Engines leave different things out of an SVG image. A small one is drawn to learn which.
import { tag } from "./markup";
import { loadImage, newCanvas } from "./media";

export interface Support {
  nativeControls: boolean;
  backdropFilter: boolean;
}

const SIDE = 20;

/** Gives nothing if the page's policy forbids data: images. */
export async function detectSupport(): Promise<Support | undefined> {
  const square = `display:block;margin:0;width:${SIDE}px;height:${SIDE}px;`;
  const checkbox = tag("input", { type: "checkbox", checked: true, style: square });
  const inverted = tag("div", { style: `${square}backdrop-filter:invert(1);background:#80808001` });
  const page = tag("div", { xmlns: "http://www.w3.org/1999/xhtml", style: "background:#fff" }, checkbox + inverted);
  const size = { width: SIDE, height: 2 * SIDE };
  const svg = tag("svg", { xmlns: "http://www.w3.org/2000/svg", ...size }, tag("foreignObject", size, page));
  const image = await loadImage(`data:image/svg+xml,${encodeURIComponent(svg)}`);
  if (!image) return undefined;
  const context = newCanvas(size.width, size.height);
  context.drawImage(image, 0, 0);
  const isInked = (top: number) => context.getImageData(0, top, SIDE, SIDE).data.some((level) => level < 200);
  return { nativeControls: isInked(0), backdropFilter: isInked(SIDE) };
}
