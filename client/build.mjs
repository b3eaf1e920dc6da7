// Bundles the page script, and each file of src/lazy as a module that the script loads on first use, into dist/.
//
// A lazy module imports the script's files like any other, but must share their state and not carry a copy.
// So it is built as `export default (require) => exports`, and the script hands it those files as "shared-files".
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { relative, resolve } from "node:path";
import { build } from "esbuild";

process.chdir(import.meta.dirname);
rmSync("dist", { recursive: true, force: true });

const common = {
  absWorkingDir: process.cwd(),
  bundle: true,
  minify: true,
  target: "es2022",
  legalComments: "none",
  metafile: true,
  outdir: "dist",
};

/** The script's files that lazy modules import. */
const shared = new Set();

function buildScript() {
  const setup = (plugin) => {
    const files = [...shared].sort();
    const imports = files.map((file, i) => `import * as file${i} from "./src/${file}";`);
    const contents = `${imports.join("")} export default {${files.map((file, i) => `"${file}": file${i}`)}};`;
    plugin.onResolve({ filter: /^shared-files$/ }, ({ path }) => ({ path, namespace: "generated" }));
    plugin.onLoad({ filter: /^/, namespace: "generated" }, () => ({ contents, resolveDir: process.cwd() }));
  };
  const plugins = [{ name: "shared-files", setup }];
  return build({ ...common, entryPoints: { client: "src/main.ts" }, format: "iife", plugins });
}

/** Binds the screenshot renderer to the stand-ins of src/screenshot/globals.ts. */
function setupRenderer(plugin) {
  const globals = JSON.stringify(resolve("src/screenshot/globals.ts"));
  const imports = `import { clearTimeout, console, fetch, MutationObserver, setTimeout } from ${globals};`;
  plugin.onLoad({ filter: /snapdom\.mjs$/ }, ({ path }) => ({ contents: imports + readFileSync(path, "utf8") }));
}

function buildLazyModules(inScript) {
  const setup = (plugin) =>
    plugin.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const file = relative("src", `${resolveDir}/${path}`).replaceAll("\\", "/");
      if (file === "wire.gen" || !inScript[`src/${file}.ts`]) return;
      shared.add(file);
      return { path: file, external: true };
    });
  return build({
    ...common,
    entryPoints: ["src/lazy/*.ts"],
    format: "cjs",
    banner: { js: "export default (require) => { const module = {};" },
    footer: { js: "return module.exports };" },
    plugins: [
      { name: "share-the-script's-files", setup },
      { name: "renderer-globals", setup: setupRenderer },
    ],
  });
}

const lazy = await buildLazyModules((await buildScript()).metafile.inputs);
const script = await buildScript();
await build({ ...common, entryPoints: ["src/status/status.ts"], format: "iife" });

// DevTools credits a console line or a request to the first frame that no source map lists as ignored.
// This map gives all of our code to one ignored source. It is inline, so it needs no route and no token.
for (const file of Object.keys({ ...script.metafile.outputs, ...lazy.metafile.outputs })) {
  const code = readFileSync(file, "utf8");
  const mappings = "AAAA;".repeat(code.split("\n").length);
  const map = JSON.stringify({ version: 3, sources: ["web-bridge"], names: [], mappings, ignoreList: [0] });
  writeFileSync(file, `${code}//# sourceMappingURL=data:application/json;base64,${btoa(map)}\n`);
}

const inputs = Object.keys({ ...script.metafile.inputs, ...lazy.metafile.inputs });
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const licences = [...packages].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync("dist/LICENSES.txt", ["The page script bundles these packages.\n", ...licences].join("\n---\n\n"));
