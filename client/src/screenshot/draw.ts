// A script cannot read the screen. It can draw an SVG image, so the page is copied into one.
import type { Rect } from "../wire.gen";
import { fontFaceRules } from "./content/fonts";
import { copyDefinitions } from "./content/svg";
import { escapeXml, tag } from "./copy/markup";
import { loadImage, newCanvas } from "./copy/media";
import type { Picture } from "./copy/picture";
import { BASE_RULES, spaceOf } from "./copy/space";
import { placeBox, placeDocument } from "./layout/boxes";
import { flowChildren } from "./layout/flow";
import { backgroundOf } from "./region";

/** Draws a part of the page, or with `alone` that element without the page. */
export async function draw(part: Rect, picture: Picture, alone?: Element): Promise<CanvasRenderingContext2D> {
  const inClient = { ...part, x: part.x - scrollX, y: part.y - scrollY };
  const boxes = alone
    ? placeBox(alone, spaceOf(alone.getBoundingClientRect()), picture)
    : placeDocument(document, inClient, picture);
  const selection = getSelection();
  const selected = selection?.type === "Range" && selection.anchorNode?.parentElement;
  if (selected) picture.missStyle("::selection", selected);
  if (CSS.highlights?.size) picture.missStyle("::highlight", document.documentElement);

  const context = newCanvas(part.width * picture.scale, part.height * picture.scale);
  const { width, height } = context.canvas;
  // The background is in the image, so that blending and the smoothing of text see it.
  const style = `width:${part.width}px;height:${part.height}px;overflow:hidden;isolation:isolate;transform-origin:0 0;transform:scale(${picture.scale});background:${backgroundOf(alone ?? document.documentElement)}`;
  const definitions = await copyDefinitions(picture, flowChildren);
  const fonts = await Promise.all(
    [...picture.fonts].map(([owner, families]) => fontFaceRules(owner, families, picture)),
  );
  const sheet = tag("style", {}, escapeXml(fonts.join("") + BASE_RULES + picture.rules.join("")));
  const page = tag(
    "foreignObject",
    { width, height },
    tag("div", { xmlns: "http://www.w3.org/1999/xhtml", style }, boxes),
  );
  const svg = tag("svg", { xmlns: "http://www.w3.org/2000/svg", width, height }, sheet + definitions + page);

  const image = await loadImage(`data:image/svg+xml;charset=utf-8,${await picture.withFiles(encodeURIComponent(svg))}`);
  if (!image) throw "The browser could not draw the page's copy. Try a smaller part, or use snapshot and inspect.";
  context.drawImage(image, 0, 0);
  return context;
}
