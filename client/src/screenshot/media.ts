// Pixels that are not made of DOM: images, canvases and videos.
import type { UndrawnKind } from "../wire.gen";

export const HATCHING = "repeating-linear-gradient(45deg, #ccc 0 4px, #eee 4px 8px)";
export const NO_IMAGE = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E";

export function newCanvas(width: number, height: number): CanvasRenderingContext2D {
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width));
  canvas.height = Math.max(1, Math.round(height));
  return canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
}

/** The opacities of a small copy, or nothing if scripts may not read the pixels. */
function sample(source: HTMLImageElement | HTMLCanvasElement | HTMLVideoElement): Uint8ClampedArray | undefined {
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
  if (!complete || /^data:|\.svg([?#]|$)/.test(currentSrc)) return;
  if (!naturalWidth) return currentSrc ? "data:," : undefined;
  const opacities = sample(image);
  if (!opacities) return;
  const keepsSize = /none|scale-down/.test(getComputedStyle(image).objectFit);
  const factor = keepsSize ? 1 : Math.max(image.width / naturalWidth, image.height / naturalHeight) * scale;
  const context = newCanvas(naturalWidth * factor, naturalHeight * factor);
  context.imageSmoothingQuality = "high";
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  const isPhoto = /\.(jpe?g)([?#]|$)/i.test(currentSrc) && opacities.every((opacity) => opacity === 255);
  return context.canvas.toDataURL(isPhoto ? "image/jpeg" : "image/png", 0.95);
}
