// Bundles the page script, and each file of src/lazy as a module that the script loads on first use.
//
// A lazy module imports the files of the script, and those of the module "look", like any other. But it must share their
// state and not carry a copy. So those imports become calls of `require`, and each of the two bundles exports the files
// that others import from it, as "shared-files".
import { readdirSync, readFileSync } from "node:fs";
import { basename, relative, resolve } from "node:path";
import { build } from "esbuild";

const CLIENT = resolve(import.meta.dirname, "..");

async function bundle(options) {
  const { outputFiles, metafile } = await build({
    absWorkingDir: CLIENT,
    bundle: true,
    target: "es2022",
    legalComments: "none",
    metafile: true,
    outdir: "dist",
    write: false,
    ...options,
  });
  const files = outputFiles.map(({ path, text }) => ({ name: basename(path), code: text }));
  return { files, inputs: Object.keys(metafile.inputs) };
}

/** The values that a file imports or exports again from a path. */
function namesImported(importer, path) {
  const statements = readFileSync(importer, "utf8").matchAll(/(?:import|export) {([^}]*)} from "([^"]*)"/g);
  const items = [...statements].filter((match) => match[2] === path).flatMap((match) => match[1].split(","));
  return items.map((item) => item.trim().split(" ")[0]).filter((name) => name && name !== "type");
}

/** Generates "shared-files" for a bundle. It is a function, so that a page that loads no module never runs it. */
function exportSharedFiles({ imported }) {
  const setup = (plugin) => {
    const files = [...imported.keys()].sort();
    const imports = files.map((file, i) => `import * as file${i} from "./src/${file}";`);
    const membersOf = (file, i) => {
      const source = readFileSync(`${CLIENT}/src/${file}.ts`, "utf8");
      return [...imported.get(file)].sort().map((name) => {
        const isVariable = source.includes(`export let ${name}`);
        return isVariable ? `get ${name}() { return file${i}.${name} }` : `${name}: file${i}.${name}`;
      });
    };
    const table = files.map((file, i) => `"${file}": {${membersOf(file, i)}}`);
    const contents = `${imports.join("")} export default () => ({${table}});`;
    plugin.onResolve({ filter: /^shared-files$/ }, ({ path }) => ({ path, namespace: "generated" }));
    plugin.onLoad({ filter: /^/, namespace: "generated" }, () => ({ contents, resolveDir: CLIENT }));
  };
  return { name: "export-shared-files", setup };
}

/** Leaves out the files that one of these bundles holds, and notes that it must export them. */
function importSharedFiles(...sharedBundles) {
  const setup = (plugin) =>
    plugin.onResolve({ filter: /^\./ }, ({ path, resolveDir, importer }) => {
      const file = relative(`${CLIENT}/src`, `${resolveDir}/${path}`).replaceAll("\\", "/");
      if (file === "wire.gen") return; // Its constants are inlined.
      const holder = sharedBundles.find(({ inputs }) => inputs.includes(`src/${file}.ts`));
      if (!holder) return;
      holder.imported.set(file, new Set([...(holder.imported.get(file) ?? []), ...namesImported(importer, path)]));
      return { path: file, external: true };
    });
  return { name: "import-shared-files", setup };
}

const bundleLazy = (files, ...plugins) =>
  bundle({ entryPoints: files.map((file) => `src/lazy/${file}`), format: "cjs", plugins });

/** Returns the script, the lazy modules, the guards of src/dom/native, and the paths of all that went into them. */
export async function bundleAll() {
  const script = { inputs: [], imported: new Map() };
  const look = { inputs: [], imported: new Map() };
  const bundleScript = () =>
    bundle({ entryPoints: { client: "src/main.ts" }, format: "esm", plugins: [exportSharedFiles(script)] });
  const bundleLook = () => bundleLazy(["look.ts"], exportSharedFiles(look), importSharedFiles(script));

  // These two are bundled twice: to learn what they hold, and again once it is known what others import from them.
  script.inputs = (await bundleScript()).inputs;
  look.inputs = (await bundleLook()).inputs;
  const otherFiles = readdirSync(`${CLIENT}/src/lazy`).filter((file) => file !== "look.ts");
  const others = await bundleLazy(otherFiles, importSharedFiles(script, look));
  const finalLook = await bundleLook();
  const finalScript = await bundleScript();
  const guards = await bundle({ entryPoints: ["src/dom/native/guards.ts"], format: "iife" });
  return {
    script: finalScript.files[0],
    modules: [...finalLook.files, ...others.files],
    guards: guards.files[0],
    inputs: [...finalScript.inputs, ...finalLook.inputs, ...others.inputs],
  };
}

/** The status page is ours alone, so its script needs no guards. */
export async function bundleStatusPage() {
  const { files } = await bundle({ entryPoints: ["src/status/status.ts"], format: "iife", minify: true });
  return files[0].code;
}
