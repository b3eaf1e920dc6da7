import { beacon, stringify } from "../page/builtins";
import type { PageFrame } from "../wire.gen";
import { scriptUrl, session } from "./session";

const errandUrl = (path: string) => new URL(`page/${session.resume?.secret}/${path}`, scriptUrl).href;

/** Imports a module from the hub. This works where the page's policy forbids eval. */
export function importFromHub<Module>(path: string): Promise<Module> {
  return import(errandUrl(path));
}

/** Sends a frame that outlives the page. A socket's last messages can be lost when it unloads. */
export function sendLast(frame: PageFrame): void {
  if (session.resume) beacon(errandUrl("last"), stringify(frame));
}
