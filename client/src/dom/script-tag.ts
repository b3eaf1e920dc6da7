// A module script has no currentScript.
export const tag = (document.currentScript ?? document.querySelector('script[src*="/client.js"]')) as HTMLScriptElement;

/** Where this script came from. The hub is there too, behind whatever proxy or path. */
export const scriptUrl = new URL(tag.src);

/** This script's address without its query, as stacks and violation reports name it. */
export const ownScript = scriptUrl.origin + scriptUrl.pathname;
