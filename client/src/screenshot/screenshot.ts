import { describe } from "../outline/describe";
import { findOne } from "../outline/selectors/find";
import { MaxImageBytes, type Screenshot, type ScreenshotArgs, type Undrawn } from "../wire.gen";
import { draw, shortAddress } from "./draw";
import { unfetched } from "./globals";
import { drawLabels } from "./labels";
import { NO_IMAGE, newCanvas } from "./media";
import { isCutOff, placeOf, scaleFor, spanOf, viewportOf, wholePage } from "./region";

let latest: Promise<unknown> = Promise.resolve();

/** Pictures are drawn one at a time, as the renderer keeps state while it works. */
export function screenshot(args: ScreenshotArgs): Promise<Screenshot> {
  const shot = latest.then(() => take(args));
  latest = shot.catch(() => {});
  return shot;
}

async function take({ selector, fullPage, labels }: ScreenshotArgs): Promise<Screenshot> {
  const element = selector ? findOne(selector) : undefined;
  const page = wholePage();
  const wanted = element ? placeOf(element) : fullPage ? page : viewportOf(document);
  if (!wanted.width || !wanted.height) throw "The page's window has no size, so there is nothing to draw.";
  const drawn = spanOf(wanted);
  const isWhole = drawn.width === wanted.width && drawn.height === wanted.height;
  const alone = !!element && isWhole && isCutOff(element);
  const shot = { wanted, drawn, page, alone, element: element && describe(element) };
  if (!(await mayLoadDataImages())) return shot;

  const undrawn: Undrawn[] = [];
  const scale = scaleFor(drawn);
  unfetched.clear();
  const picture = await (alone
    ? draw(element, undefined, scale, undrawn)
    : draw(document.documentElement, drawn, scale, undrawn));
  for (const url of unfetched) undrawn.push({ kind: "file", name: shortAddress(url) });

  const context = newCanvas(drawn.width * scale, drawn.height * scale);
  context.fillStyle = "#fff";
  context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  context.drawImage(picture, 0, 0, context.canvas.width, context.canvas.height);
  const counts = labels && drawLabels(context, element ?? document.documentElement, drawn, alone);
  return { ...shot, ...counts, undrawn, image: encode(context.canvas) };
}

function mayLoadDataImages(): Promise<boolean> {
  const image = document.createElement("img");
  return new Promise((resolve) => {
    image.onload = () => resolve(true);
    image.onerror = () => resolve(false);
    image.src = NO_IMAGE;
  });
}

/** PNG keeps text sharp. What is too large for it becomes a JPEG, and if need be a smaller one. */
function encode(canvas: HTMLCanvasElement): string {
  for (const quality of [undefined, 0.85, 0.6]) {
    // Unlike toBlob, this does not wait for the browser to be idle.
    const url = canvas.toDataURL(quality ? "image/jpeg" : "image/png", quality);
    const data = url.slice(url.indexOf(",") + 1);
    if ((data.length * 3) / 4 <= MaxImageBytes) return data;
  }
  const smaller = newCanvas(canvas.width * 0.7, canvas.height * 0.7);
  smaller.drawImage(canvas, 0, 0, smaller.canvas.width, smaller.canvas.height);
  return encode(smaller.canvas);
}
