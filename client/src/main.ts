import { captureConsole } from "./capture/console";
import { startLink } from "./link/link";
import { ops } from "./ops";
import { watchPasswords } from "./page/passwords";
import { startUi } from "./ui/start";
import { hookGlobals } from "./watch/hooks";
import { inheritWatch } from "./watch/watch";
import { supplyModelContext } from "./webmcp/supply";

// A second tag in one document, as when a proxy adds one to a page that has its own, finds the first and stands down.
const CLAIM = "web-bridge:claim";
if (dispatchEvent(new Event(CLAIM, { cancelable: true }))) {
  addEventListener(CLAIM, (event) => event.preventDefault());
  startUi();
  supplyModelContext();
  captureConsole();
  hookGlobals(window);
  watchPasswords(document);
  startLink(ops);
  inheritWatch();
}
