// What is left to tell of an action that changed nothing in the page, so that the model does not try it again.

import { focused } from "../dom/tree";
import { isEditable, selectedText } from "../input/editing";
import { endedRequests } from "../instrument/cause";
import { MASK } from "../journal/secrets";
import { describe, shorten } from "../outline/describe";
import { fieldValue } from "../outline/value";
import type { Changes } from "../wire.gen";

const MAX_REQUESTS = 3;
const MAX_SELECTED = 80;

/** Call before the action, and call the result after it. */
export function traces(): () => Changes {
  const [focusBefore, selectedBefore] = [focused(), selectedText(focused())];
  endedRequests.clear();
  return () => {
    const element = focused();
    const selected = selectedText(element);
    // A response's body counts as a request too, and has no method.
    const requests = [...endedRequests].filter((request) => /^[A-Z]+ /.test(request));
    return {
      requests: requests.slice(0, MAX_REQUESTS),
      moreRequests: Math.max(requests.length - MAX_REQUESTS, 0),
      focus: element !== focusBefore && isEditable(element) ? describe(element) : undefined,
      selected:
        selected && selected !== selectedBefore
          ? fieldValue(element) === MASK
            ? MASK
            : shorten(selected, MAX_SELECTED)
          : "",
    };
  };
}
