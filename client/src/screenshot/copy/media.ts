// Pixels that are not made of DOM: images, canvases and videos.
import { styleOf } from "../../dom/tree";
import type { UndrawnKind } from "../../wire.gen";

type PixelSource = HTMLImageElement | HTMLCanvasElement | HTMLVideoElement;

export const svgUrl = (content: string) =>
  `data:image/svg+xml;base64,${btoa(`<svg xmlns="http://www.w3.org/2000/svg">${content}</svg>`)}`;
export const NO_IMAGE = svgUrl("");
export const HATCHED_IMAGE = svgUrl(
  '<pattern id="a" width="8" height="8" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><path d="M0 0h8v8H0" fill="#eee"/><path d="M0 0h4v8H0" fill="#ccc"/></pattern><rect width="100%" height="100%" fill="url(#a)"/>',
);

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** Gives nothing if the image does not load. Unlike `decode`, this is not put off in a hidden tab. */
export function loadImage(url: string): Promise<HTMLImageElement | undefined> {
  const image = document.createElement("img");
  return new Promise((resolve) => {
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.src = url;
  });
}

/** The opacities of a small copy, or nothing if scripts may not read the pixels. */
function sample(source: PixelSource): Uint8ClampedArray | undefined {
  const context = newCanvas(32, 32);
  try {
    context.drawImage(source, 0, 0, 32, 32);
    return context.getImageData(0, 0, 32, 32).data.filter((_, index) => index % 4 === 3);
  } catch {
    return;
  }
}

/** Why a canvas or a video will be missing from the picture. */
export function faultOf(source: HTMLCanvasElement | HTMLVideoElement): UndrawnKind | undefined {
  const isVideo = "videoWidth" in source;
  if (isVideo ? source.readyState < 2 || !source.videoWidth : !source.width || !source.height) return;
  const opacities = sample(source);
  if (opacities?.some((opacity) => opacity)) return;
  return isVideo ? "video" : opacities ? "blank-canvas" : "canvas";
}

/** The pixels that an image already has, so that it is not requested again. Nothing if it must be fetched. */
export function loadedPixels(image: HTMLImageElement, scale: number): string | undefined {
  const { naturalWidth, naturalHeight, currentSrc, complete } = image;
  if (currentSrc.startsWith("data:")) return currentSrc;
  if (!complete || /\.svg([?#]|$)/.test(currentSrc)) return;
  if (!naturalWidth) return currentSrc ? "data:," : undefined;
  const opacities = sample(image);
  if (!opacities) return;
  const isPhoto = /\.(jpe?g)([?#]|$)/i.test(currentSrc) && opacities.every((opacity) => opacity === 255);
  return pixelsAsUrl(image, naturalWidth, naturalHeight, scale, isPhoto);
}

/** The pixels of a source of this size, no larger than the picture needs them. */
export function pixelsAsUrl(
  source: PixelSource,
  width: number,
  height: number,
  scale: number,
  isPhoto = false,
): string {
  const { objectFit, imageRendering } = styleOf(source);
  const keepsSize = /none|scale-down/.test(objectFit) || imageRendering !== "auto";
  const factor = keepsSize ? 1 : Math.max(source.offsetWidth / width, source.offsetHeight / height) * scale;
  const context = newCanvas(width * factor, height * factor);
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas.toDataURL(isPhoto ? "image/jpeg" : "image/png", 0.95);
}
