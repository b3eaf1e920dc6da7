/** The attribute that stands in for :hover on the elements under an action's pointer. */
export const HOVER_MARK = "data-web-bridge-hover";
