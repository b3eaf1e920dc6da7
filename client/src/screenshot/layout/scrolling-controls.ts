// A text area or a list that has more than it shows. Its copy cannot scroll, so a text area's text is drawn over an empty one.
import { isTag, styleOf } from "../../dom/tree";
import type { Rect } from "../../wire.gen";
import { copyControl, shownValueOf } from "../content/controls";
import { fontCss } from "../content/text";
import { escapeXml, tag } from "../copy/markup";
import type { Picture } from "../copy/picture";
import { inset, place, plainBox, type Space } from "../copy/space";
import { lineCss, pixelsOf } from "../copy/styles";
import { placeScrollbars } from "./scrollbars";

export const isScrollingControl = (element: Element): boolean =>
  (isTag(element, "textarea") || (isTag(element, "select") && (element.multiple || element.size > 1))) &&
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

export function placeScrollingControl(control: Element, rect: Rect, space: Space, picture: Picture): string {
  const paddingBox = inset(rect, styleOf(control).borderWidth, space);
  const text = isTag(control, "textarea") ? scrolledTextOf(control, picture) : "";
  return (
    place(space, rect, "block", copyControl(control, "display:block;", {}, picture, " ")) +
    place(space, paddingBox, "block", plainBox({ style: "position:relative;overflow:hidden" }, text)) +
    placeScrollbars(control, paddingBox, space, picture)
  );
}
