import { captureConsole } from "./capture/console";
import { startLink } from "./link/link";
import { ops } from "./ops";
import { claimWindow } from "./page/lasting";
import { watchPasswords } from "./page/passwords";
import { startUi } from "./ui/start";
import { hookGlobals } from "./watch/hooks";
import { inheritWatch } from "./watch/watch";
import { supplyModelContext } from "./webmcp/supply";

if (claimWindow()) {
  startUi();
  supplyModelContext();
  captureConsole();
  hookGlobals(window);
  watchPasswords(document);
  startLink(ops);
  inheritWatch();
}
