import { maskUrl } from "../secrets/mask";
import { MaxLabel } from "../wire.gen";

/** The page's address, with its secrets masked. One character over the limit lets the hub say that it was cut. */
export const pageUrl = () => maskUrl(location.href.slice(0, MaxLabel + 1));
