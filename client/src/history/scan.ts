// Loops over thousands of elements. The build's guards would take most of their time, so these read past them,
// and whatever they find is then checked in the ordinary way.
const { get } = Reflect;

/** Whether any element in the boxes matches the CSS and passes a test. */
export function someIn(boxes: ParentNode[], css: string, test: (element: Element) => unknown): boolean {
  return boxes.some((box) => {
    const found = box.querySelectorAll(css);
    for (let at = 0, { length } = found; at < length; at++) if (test(get(found, at))) return true;
    return false;
  });
}

export const mayHaveShadowRoot = (element: Element): unknown => get(element, "shadowRoot");

/** Makes a test of an element's text that is run once for each run of like elements, such as a column of buttons. */
export function textTest(test: (text: string) => boolean): (element: Element) => boolean {
  let lastText: unknown;
  let verdict = false;
  return (element) => {
    const text = get(element, "textContent");
    if (text !== lastText) verdict = test(element.textContent);
    lastText = text;
    return verdict;
  };
}
