// Bundles the page script, and each file of src/lazy as a module that the script loads on first use, into dist/.
//
// A lazy module imports the files of the script, and those of the module "look", like any other. But it must share their
// state and not carry a copy. So it is built as `export default (require) => exports`, and each of those two hands out
// the files that others import from it, as "shared-files".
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

/** A bundle whose files others import: all that it holds, and those that are wanted from it. */
const lender = () => ({ inputs: {}, wanted: new Set() });

function lending({ wanted }) {
  const setup = (plugin) => {
    const files = [...wanted].sort();
    const imports = files.map((file, i) => `import * as file${i} from "./src/${file}";`);
    const contents = `${imports.join("")} export default {${files.map((file, i) => `"${file}": file${i}`)}};`;
    plugin.onResolve({ filter: /^shared-files$/ }, ({ path }) => ({ path, namespace: "generated" }));
    plugin.onLoad({ filter: /^/, namespace: "generated" }, () => ({ contents, resolveDir: process.cwd() }));
  };
  return { name: "lend", setup };
}

function borrowing(...lenders) {
  const setup = (plugin) =>
    plugin.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
      const file = relative("src", `${resolveDir}/${path}`).replaceAll("\\", "/");
      const holder = file !== "wire.gen" && lenders.find(({ inputs }) => inputs[`src/${file}.ts`]);
      if (!holder) return;
      holder.wanted.add(file);
      return { path: file, external: true };
    });
  return { name: "borrow", setup };
}

/** Binds the screenshot renderer to the stand-ins of src/screenshot/globals.ts. */
function setupRenderer(plugin) {
  const globals = JSON.stringify(resolve("src/screenshot/globals.ts"));
  const imports = `import { builtInProperty, clearTimeout, console, fetch, MutationObserver, setTimeout } from ${globals};`;
  // A form's field hides the form's property of the same name, and a booking form has one named "children".
  const unhidden = (code) => code.replace(/(?<![.\w])(\w)\.(children|attributes)\b/g, 'builtInProperty($1,"$2")');
  plugin.onLoad({ filter: /snapdom\.mjs$/ }, ({ path }) => ({
    contents: imports + unhidden(readFileSync(path, "utf8")),
  }));
}

async function buildLazy(files, ...plugins) {
  const { metafile } = await build({
    ...common,
    entryPoints: files.map((file) => `src/lazy/${file}`),
    format: "cjs",
    // The comment has Chromium compile the whole module as it arrives, off the page's thread.
    banner: { js: "//# allFunctionsCalledOnLoad\nexport default (require) => { const module = {};" },
    footer: { js: "return module.exports };" },
    plugins,
  });
  return metafile;
}

const [script, look] = [lender(), lender()];
const buildScript = async () =>
  (await build({ ...common, entryPoints: { client: "src/main.ts" }, format: "iife", plugins: [lending(script)] }))
    .metafile;
const buildLook = () => buildLazy(["look.ts"], lending(look), borrowing(script));

// A lender is built twice: to learn what it holds, and again once it is known what is wanted from it.
script.inputs = (await buildScript()).inputs;
look.inputs = (await buildLook()).inputs;
const others = readdirSync("src/lazy").filter((file) => file !== "look.ts");
const built = [
  await buildLazy(others, borrowing(script, look), { name: "renderer-globals", setup: setupRenderer }),
  await buildLook(),
  await buildScript(),
];
await build({ ...common, entryPoints: ["src/status/status.ts"], format: "iife" });

// DevTools credits a console line or a request to the first frame that no source map lists as ignored.
// This map gives all of our code to one ignored source. It is inline, so it needs no route and no token.
for (const file of built.flatMap(({ outputs }) => Object.keys(outputs))) {
  const code = readFileSync(file, "utf8");
  const mappings = "AAAA;".repeat(code.split("\n").length);
  const map = JSON.stringify({ version: 3, sources: ["web-bridge"], names: [], mappings, ignoreList: [0] });
  writeFileSync(file, `${code}//# sourceMappingURL=data:application/json;base64,${btoa(map)}\n`);
}

const inputs = built.flatMap(({ inputs }) => Object.keys(inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const licences = [...packages].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync("dist/LICENSES.txt", ["The page script bundles these packages.\n", ...licences].join("\n---\n\n"));
