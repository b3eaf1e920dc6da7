import { scriptUrl } from "../link/session";

/** This script's address without its query, as stacks and violation reports name it. */
export const ownScript = scriptUrl.origin + scriptUrl.pathname;

/** The frames of a stack, each on a new line in Chromium's format whatever the engine, and without our own. */
export function frames(stack: string): string {
  let text = "";
  for (const line of stack.split("\n")) {
    const frame = line.replace(/^([^@]*)@(.+:\d+)$/, (whole, name, place) =>
      whole.startsWith("    at ") ? whole : `    at ${name ? `${name} (${place})` : place}`,
    );
    if (frame.startsWith("    at ") && !frame.includes(ownScript)) {
      // Evaluated code keeps its lines, but the wrapper shifts its columns.
      text += `\n${frame.replace(/(eval_js:\d+):\d+/, "$1")}`;
    }
  }
  return text;
}
