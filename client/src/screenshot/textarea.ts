// A copy cannot be scrolled, so a text area that has more than it shows is drawn empty, with its text over it.
import { isTag, styleOf } from "../dom/tree";
import type { Rect } from "../wire.gen";
import { copyControl, shownValueOf } from "./controls";
import { escapeXml, tag } from "./markup";
import type { Picture } from "./picture";
import { placeScrollbars } from "./scrollbars";
import { inset, place, plainBox, type Space } from "./space";
import { lineCss, pixelsOf } from "./styles";
import { fontCss } from "./text";

export const hasScrolledText = (element: Element): element is HTMLTextAreaElement =>
  isTag(element, "textarea") &&
  (element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth);

/** The text of a text area, moved by its scrolling. */
function scrolledTextOf(area: HTMLTextAreaElement, picture: Picture): string {
  const style = styleOf(area);
  const { scrollLeft, scrollTop, clientWidth, clientHeight } = area;
  // No line is lower than half its font size, so the later lines are out of view.
  const lineCount = (2 * (scrollTop + clientHeight)) / pixelsOf(style, "font-size") + 1;
  const text = shownValueOf(area).split("\n", lineCount).join("\n");
  const layout = `box-sizing:border-box;width:${clientWidth}px;margin:${-scrollTop}px 0 0 ${-scrollLeft}px;padding:${style.padding};`;
  return tag(
    "w-box",
    { class: picture.classOf(area, layout + fontCss(area, style, picture) + lineCss(style)) },
    escapeXml(text),
  );
}

export function placeScrolledTextArea(area: HTMLTextAreaElement, rect: Rect, space: Space, picture: Picture): string {
  const paddingBox = inset(rect, styleOf(area).borderWidth, space);
  const text = plainBox({ style: "position:relative;overflow:hidden" }, scrolledTextOf(area, picture));
  return (
    place(space, rect, "block", copyControl(area, "display:block;", {}, picture, " ")) +
    place(space, paddingBox, "block", text) +
    placeScrollbars(area, paddingBox, space, picture)
  );
}
