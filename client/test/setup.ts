// Lets Node's test runner import the page script's files. What needs a real DOM is tested in e2e/.
import { registerHooks } from "node:module";
import { GlobalRegistrator } from "@happy-dom/global-registrator";

// The sources leave out ".ts", as esbuild allows.
registerHooks({
  resolve(specifier, context, nextResolve) {
    const isSource = specifier.startsWith(".") && context.parentURL?.includes("/client/src/");
    return nextResolve(isSource ? `${specifier}.ts` : specifier, context);
  },
});

// Some files read the window and the script's tag as they load.
GlobalRegistrator.register({ url: "http://localhost:3000/", settings: { handleDisabledFileLoadingAsSuccess: true } });
document.head.innerHTML = '<script src="http://localhost:8765/client.js"></script>';
// happy-dom lacks this.
Object.assign(globalThis, { frameElement: null });
