import { useEffect } from "react";
import { hydrateRoot } from "react-dom/client";

function Page({ onHydrated }) {
  useEffect(onHydrated, []);
  return <html><head /><body><p>Same</p></body></html>;
}

window.hydrate = () =>
  new Promise((resolve, reject) => {
    const served = document.querySelector("p");
    const onHydrated = () => resolve(served.isConnected ? "kept the server's elements" : "rendered anew");
    hydrateRoot(document, <Page onHydrated={onHydrated} />, { onRecoverableError: reject });
    // React 19 would skip it, but 18 does not.
    if (document.querySelector("web-bridge")) reject("the badge is in the way");
  });
