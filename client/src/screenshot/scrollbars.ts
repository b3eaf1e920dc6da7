// A copy does not scroll, so its scrollbars are drawn as boxes.
import { styleOf } from "../dom/tree";
import type { Rect } from "../wire.gen";
import type { Picture } from "./picture";
import { isDark } from "./region";
import { place, plainBox, type Space } from "./space";
import { backgroundCss } from "./styles";

const MIN_THUMB = 18;

/** The scrollbars that take up space in `box`, which is the padding box of `scroller`, or its window. */
export function placeScrollbars(scroller: Element, box: Rect, space: Space, picture: Picture): string {
  const { clientWidth, clientHeight, scrollWidth, scrollHeight, scrollLeft, scrollTop } = scroller;
  const { scaleX, scaleY } = space;
  const [barWidth, barHeight] = [box.width - clientWidth * scaleX, box.height - clientHeight * scaleY];
  if (Math.max(barWidth, barHeight) < 2) return "";

  const { scrollbarColor = "auto", direction } = styleOf(scroller);
  const defaults = isDark(scroller) ? ["#9f9f9f", "#2c2c2c"] : ["#8b8b8b", "#fcfcfc"];
  const [thumbColor, trackColor] = scrollbarColor.match(/\w+\([^)]*\)/g) ?? defaults;
  const custom = (part: string) => backgroundCss(styleOf(scroller, `::-webkit-scrollbar${part}`));
  const customThumb = scrollbarColor === "auto" && custom("-thumb");
  const trackCss = customThumb ? custom("") + custom("-track") : `background:${trackColor}`;
  const thumbCss = `border-radius:99px;${customThumb || `background:${thumbColor}`}`;

  /** `along` makes a rectangle from distances along the bar and in from its sides. */
  const bar = (
    along: (start: number, length: number, margin: number) => Rect,
    length: number,
    thickness: number,
    scrolled: number,
    shown: number,
    whole: number,
  ) => {
    if (thickness < 2) return "";
    const draw = (rect: Rect, css: string) =>
      place(space, rect, "block", plainBox({ class: picture.classOf(scroller, `position:relative;${css}`) }));
    const track = draw(along(0, length, 0), trackCss);
    if (whole <= shown) return track;
    const [button, margin] = customThumb ? [0, 0] : [thickness * 1.2, thickness / 5];
    const travel = length - 2 * button;
    const size = Math.min(travel, Math.max(MIN_THUMB, (travel * shown) / whole));
    // Right-to-left and reversed content scrolls from its end, by negative amounts.
    const fraction = scrolled / (whole - shown) + (scrolled < 0 ? 1 : 0);
    return track + draw(along(button + (travel - size) * fraction, size, margin), thumbCss);
  };
  const barX = direction === "rtl" ? box.x : box.x + box.width - barWidth;
  const barY = box.y + box.height - barHeight;
  const down = (start: number, height: number, margin: number) => ({
    x: barX + margin,
    y: box.y + start,
    width: barWidth - 2 * margin,
    height,
  });
  const across = (start: number, width: number, margin: number) => ({
    x: box.x + start,
    y: barY + margin,
    width,
    height: barHeight - 2 * margin,
  });
  return (
    bar(down, box.height - barHeight, barWidth, scrollTop, clientHeight, scrollHeight) +
    bar(across, box.width - barWidth, barHeight, scrollLeft, clientWidth, scrollWidth)
  );
}
