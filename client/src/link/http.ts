import { sendBeaconUnrecorded } from "../dom/builtins";
import { scriptUrl } from "../dom/script-tag";
import type { PageFrame } from "../wire.gen";
import { build, session } from "./session";

/**
 * Imports a module from the hub. This works where the page's policy forbids eval,
 * also where it allows only this script's exact path: a policy does not look at the query.
 */
export function importFromHub<Module>(query: string): Promise<Module> {
  return import(new URL(`?secret=${session.resume?.secret}&build=${build}&${query}`, scriptUrl).href);
}

/** Sends a frame that outlives the page. A socket's last messages can be lost when it unloads. */
export function sendLast(frame: PageFrame): void {
  if (session.resume)
    sendBeaconUnrecorded(new URL(`last?secret=${session.resume.secret}`, scriptUrl), JSON.stringify(frame));
}
