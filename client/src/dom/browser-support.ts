/** Of all that the script needs to look at a page, checkVisibility came last to Safari, and popovers to Firefox. */
export const isOldBrowser = !("checkVisibility" in Element.prototype && "showPopover" in HTMLElement.prototype);
