// The status page's own script.

import { copy } from "./copy";
import { handleDecisions } from "./decisions";
import { prepare, refresh } from "./live";
import { handleTokenForm } from "./token";

function watch(): void {
  addEventListener("click", ({ target }) => target instanceof HTMLElement && "copy" in target.dataset && copy(target));
  for (const type of ["toggle", "visibilitychange", "input"]) addEventListener(type, refresh, true);
  handleDecisions(refresh);
  prepare(document);
  refresh();
}

const tokenForm = document.querySelector<HTMLFormElement>("#token-form");
if (tokenForm) handleTokenForm(tokenForm);
else watch();
