// What the renderer gets in place of these globals (see build.mjs), so that the page and our captures do not see it work.

import { fetchUnseen } from "../dom/builtins";
import { ownRequests } from "../journal/violations";

export { clearTimer as clearTimeout, setTimer as setTimeout } from "../dom/builtins";

/** The addresses that could not be fetched for the present picture. */
export const unfetched = new Set<string>();

const NOTHING = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>';

/** It never fails, because the renderer would remember that and not ask again for the next picture. */
export async function fetch(url: string, init?: RequestInit): Promise<Response> {
  ownRequests.add(new URL(url, document.baseURI).href);
  try {
    const response = await fetchUnseen(url, { ...init, cache: "force-cache" });
    if (response.ok) return response;
    // The page did not get this file either.
  } catch {
    unfetched.add(url);
  }
  return new Response(NOTHING, { headers: { "Content-Type": "image/svg+xml" } });
}

export const builtInProperty = (owner: object, name: string): unknown =>
  Reflect.get((owner as Element).localName === "form" ? Element.prototype : owner, name, owner);

export const console = { warn() {}, error() {} };

/** The renderer would watch the whole document for good, to keep a cache that we do not use. */
export class MutationObserver {
  observe() {}
  disconnect() {}
  takeRecords = () => [];
}
