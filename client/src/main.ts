import { inheritWatch } from "./action/action";
import { claimWindow } from "./dom/window-listeners";
import { hookGlobals } from "./instrument/hooks";
import { captureConsole } from "./journal/console";
import { watchPasswords } from "./journal/passwords";
import { startLink } from "./link/link";
import { ops } from "./ops";
import { startUi } from "./ui/start";
import { supplyModelContext } from "./webmcp/polyfill";

if (claimWindow()) {
  startUi();
  supplyModelContext();
  captureConsole();
  hookGlobals(window);
  watchPasswords(document);
  startLink(ops);
  inheritWatch();
}
