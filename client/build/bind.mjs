// Binds the bundles to the guards of src/dom/native, and minifies them.
import { transform } from "esbuild";
import { minify as minifyFurther } from "terser";
import { WINDOW_GETTERS } from "./browser-names.mjs";
import { guardAccesses } from "./guard-accesses.mjs";

const GUARD_NAMES = `{
  globals: $globals, properties: $properties, method: $method, literal: $literal, lastingLiteral: $lastingLiteral
}`;

async function minify(code) {
  return (await transform(code, { minify: true, target: "es2022" })).code;
}

/** Every page loads the script, and after Terser it gzips 4% smaller. That takes too long to be worth it for the modules. */
async function minifyScript(code) {
  return `${(await minifyFurther(await minify(code), { ecma: 2022, compress: { passes: 3, sequences: false } })).code}\n`;
}

async function bindModule({ name, code }) {
  const guarded = await guardAccesses(code);
  const factory = `export default (require, ${GUARD_NAMES}) => {
    const module = {};
    ${guarded.code}
    return module.exports;
  };`;
  // The comment has Chromium compile the whole module as it arrives, off the page's thread.
  return { name, code: `//# allFunctionsCalledOnLoad\n${await minify(factory)}`, globals: guarded.globals };
}

/** Returns the files of dist. The script saves the globals that the lazy modules use along with its own. */
export async function bindBundles({ script, modules, guards }) {
  const [guarded, ...boundModules] = await Promise.all([guardAccesses(script.code), ...modules.map(bindModule)]);
  const used = new Set([guarded, ...boundModules].flatMap(({ globals }) => [...globals]));
  const asArray = (names) => JSON.stringify([...names].sort());
  const lists = `const USED_GLOBALS = ${asArray(used)}, WINDOW_GETTERS = ${asArray(WINDOW_GETTERS)};`;
  const whole = `"use strict"; (() => { ${lists} let GUARDS; ${guards.code}; const ${GUARD_NAMES} = GUARDS; ${guarded.code} })();`;
  return [{ name: script.name, code: await minifyScript(whole) }, ...boundModules];
}
