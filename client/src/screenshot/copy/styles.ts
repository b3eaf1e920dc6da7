// The computed styles that a copy needs. Reading them is most of what a picture costs, so few are read.

/** A property, the value at which it can be left out, and the properties that matter only when it has another. */
type Property = [name: string, initial?: string, dependents?: string];

/** Reads styles as declarations. With `isComplete`, initial values too, for a tag that the browser's own sheet styles. */
type StyleReader = (style: CSSStyleDeclaration, isComplete?: boolean) => string;

function reader(...properties: Property[]): StyleReader {
  const groups = properties.map(([name, initial, dependents]) => ({
    name,
    initial,
    others: dependents?.split(" ") ?? [],
  }));
  return (style, isComplete) => {
    let css = "";
    for (const { name, initial, others } of groups) {
      const value = style.getPropertyValue(name);
      if (!value || (value === initial && !isComplete)) continue;
      css += `${name}:${value};`;
      if (value !== initial) css += declarations(style, others);
    }
    return css;
  };
}

export const declarations = (style: CSSStyleDeclaration, names: string[]): string =>
  names.map((name) => `${name}:${style.getPropertyValue(name)};`).join("");

const always = (names: string) => names.split(" ").map((name): Property => [name]);

export const backgroundCss = reader(
  ["background-color", "rgba(0, 0, 0, 0)", "background-clip"],
  [
    "background-image",
    "none",
    "background-size background-position background-repeat background-origin background-clip background-attachment background-blend-mode image-rendering",
  ],
);

const borderPartsCss = reader(
  ["border-style", "none", "border-width border-color"],
  ["border-image-source", "none", "border-image-slice border-image-width border-image-outset border-image-repeat"],
  ["border-radius", "0px", "corner-shape"],
);

/** A browser shades a carved border in the text's colour differently from one that is given that colour. */
export const borderCss: StyleReader = (style, isComplete) => {
  const css = borderPartsCss(style, isComplete);
  const isCarved = /border-style:(inset|outset|groove|ridge)/.test(css) && style.borderColor === style.color;
  return isCarved ? `${css}color:${style.color};border-color:currentcolor;` : css;
};

export const edgeCss = reader(
  ["padding", "0px"],
  ["box-shadow", "none"],
  ["outline-style", "none", "outline-width outline-color outline-offset color-scheme"],
);

/** What a box paints itself. */
export const paintCss: StyleReader = (style, isComplete) =>
  backgroundCss(style, isComplete) + borderCss(style, isComplete) + edgeCss(style, isComplete);

/** What a box does to all that it holds. */
export const effectCss = reader(
  ["visibility"],
  ["opacity", "1"],
  ["z-index", "auto"],
  ["filter", "none"],
  ["backdrop-filter", "none"],
  ["mix-blend-mode", "normal"],
  ["isolation", "auto"],
  ["will-change", "auto"],
  ["clip", "auto"],
  ["clip-path", "none"],
  ["mask-image", "none", "mask-size mask-position mask-repeat mask-origin mask-clip mask-composite mask-mode"],
  ["-webkit-box-reflect", "none"],
  [
    "text-decoration-line",
    "none",
    "text-decoration-style text-decoration-color text-decoration-thickness text-underline-offset text-underline-position text-decoration-skip-ink",
  ],
);

/** How glyphs look. All are inherited. */
export const glyphCss = reader(
  ...always("color font-family font-size"),
  ["font-weight", "400"],
  ["font-style", "normal"],
  ["font-stretch", "100%"],
  ["font-variant", "normal"],
  ["font-feature-settings", "normal"],
  ["font-variation-settings", "normal"],
  ["font-optical-sizing", "auto"],
  ["font-kerning", "auto"],
  ["font-size-adjust", "none"],
  ["font-synthesis", "weight style small-caps"],
  ["font-palette", "normal"],
  ["letter-spacing", "normal"],
  ["word-spacing", "0px"],
  ["text-transform", "none"],
  ["text-shadow", "none"],
  ["text-rendering", "auto"],
  ["text-emphasis-style", "none", "text-emphasis-color text-emphasis-position"],
  ["-webkit-text-stroke-width", "0px", "-webkit-text-stroke-color paint-order"],
  ["-webkit-text-security", "none"],
  ["-webkit-font-smoothing", "auto"],
  ["direction", "ltr"],
  ["writing-mode", "horizontal-tb", "text-orientation"],
);

/** How text is broken into lines. */
export const lineCss = reader(
  ...always("line-height white-space-collapse text-wrap text-align text-align-last text-indent text-overflow"),
  ...always("word-break overflow-wrap hyphens tab-size unicode-bidi quotes"),
);

const flexAndGridCss = reader(
  ...always("flex-flow place-items place-content gap grid-auto-flow"),
  ...always("grid-template-columns grid-template-rows grid-template-areas"),
);
const tableCss = reader(...always("border-collapse border-spacing table-layout caption-side"));

/** How a box lays out its content. */
export function innerLayoutCss(style: CSSStyleDeclaration): string {
  const { display, webkitLineClamp } = style;
  const isClamped = webkitLineClamp !== "none" && style.webkitBoxOrient === "vertical";
  if (isClamped) return `display:-webkit-box;-webkit-box-orient:vertical;-webkit-line-clamp:${webkitLineClamp};`;
  if (/flex|grid/.test(display)) return `display:${display};${flexAndGridCss(style)}`;
  return `display:${display};${display.includes("table") ? tableCss(style) : ""}`;
}

const outerCss = reader(
  ...always("box-sizing height margin vertical-align"),
  ["position", "static", "top left right bottom"],
  ["float", "none", "shape-outside"],
  ["clear", "none"],
  ["order", "0"],
  ["grid-area", "auto"],
  ["place-self", "auto"],
  ["transform", "none", "transform-origin transform-style"],
  ["rotate", "none", "transform-origin"],
  ["scale", "none", "transform-origin"],
  ["translate", "none"],
  ["perspective", "none", "perspective-origin"],
  ["backface-visibility", "visible"],
);

/** How a box is laid out among its siblings, at the size that it has now. */
export function outerLayoutCss(style: CSSStyleDeclaration): string {
  // A computed width is rounded, and a little too narrow a box would wrap its last word.
  const width = style.width.endsWith("px") ? `${parseFloat(style.width) + 0.01}px` : style.width;
  return `${outerCss(style)}width:${width};flex:none;`;
}

/** A copy does not scroll, so it only clips. */
export const overflowCss = (style: CSSStyleDeclaration): string =>
  `overflow:${style.overflow.replace(/auto|scroll|overlay/g, "hidden")};`;

/** The pixels of a computed length. */
export const pixelsOf = (style: CSSStyleDeclaration, name: string): number =>
  parseFloat(style.getPropertyValue(name)) || 0;

export const isOutOfFlow = (style: CSSStyleDeclaration): boolean => /^(absolute|fixed)$/.test(style.position);
