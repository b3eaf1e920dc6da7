/** What the search for faults of layout needs to know of a style. */
export interface Traits {
  display: string;
  position: string;
  overflowX: string;
  overflowY: string;
  isTransformed: boolean;
  hasBackground: boolean;
  hasBorder: boolean;
  hasEllipsis: boolean;
  /** Its height may be less than that of its text. */
  limitsHeight: boolean;
  /** It, or something around it, is transparent or cut to a shape, as text for screen readers is. */
  isUnseen: boolean;
  isVisible: boolean;
}

const isOn = (value?: string) => !!value && !/^(none|auto|0px|rgba\(0, 0, 0, 0\))$/.test(value);

/** `read` gives a computed value, or nothing where it is known that no rule sets the property. */
export function traitsOf(read: (property: string) => string | undefined, parent?: Traits): Traits {
  const visibility = read("visibility");
  const isCut = isOn(read("clip")) || isOn(read("clip-path")) || parseFloat(read("text-indent") ?? "") < -99;
  const overflow = (own: string, other: string) =>
    read(own) ?? (/hidden|auto|scroll/.test(read(other) ?? "") ? "auto" : "visible");
  return {
    display: read("display") ?? "inline",
    position: read("position") ?? "static",
    overflowX: overflow("overflow-x", "overflow-y"),
    overflowY: overflow("overflow-y", "overflow-x"),
    isTransformed: ["transform", "translate", "rotate", "scale", "filter"].some((name) => isOn(read(name))),
    hasBackground: isOn(read("background-color")) || isOn(read("background-image")),
    hasBorder: isOn(read("border-right-style")) && isOn(read("border-right-width")),
    hasEllipsis: read("text-overflow") === "ellipsis" || isOn(read("-webkit-line-clamp")),
    limitsHeight: read("height") !== undefined || isOn(read("max-height")),
    isUnseen: !!parent?.isUnseen || read("opacity") === "0" || isCut,
    isVisible: visibility ? visibility === "visible" : (parent?.isVisible ?? true),
  };
}

export const isOutOfFlow = ({ position }: Traits) => position === "absolute" || position === "fixed";
export const clips = ({ overflowX, overflowY, display }: Traits) =>
  (overflowX !== "visible" || overflowY !== "visible") && display !== "inline" && display !== "contents";
