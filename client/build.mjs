// Bundles the page script, and each module in src/lazy that it loads on first use, into dist/.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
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
const lazy = readdirSync("src", { recursive: true }).filter((path) => /^lazy[\\/][^\\/]+\.ts$/.test(path));
const builds = await Promise.all([
  build({ ...common, entryPoints: { client: "src/main.ts" }, format: "iife" }),
  build({ ...common, entryPoints: lazy.map((path) => `src/${path}`), format: "esm" }),
]);

const inputs = builds.flatMap((result) => Object.keys(result.metafile.inputs));
const packages = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const licences = [...packages].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
writeFileSync("dist/LICENSES.txt", ["The page script bundles these packages.\n", ...licences].join("\n---\n\n"));
