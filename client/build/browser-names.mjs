// The names that browsers define, read from TypeScript's declarations and from the JavaScript engine.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

const typescript = import.meta.resolve(`@typescript/typescript-${process.platform}-${process.arch}/package.json`);
const declarations = readFileSync(new URL("lib/lib.dom.d.ts", typescript), "utf8");
const namesIn = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const METHOD = /^ {4}(\w+)[(<]/gm;
const MEMBER = /^ {4}(?:readonly |get )?(\w+)[(<?:]/gm;

const interfaces = new Map();
for (const [, name, heading, body] of declarations.matchAll(/^interface (\w+)(.*)\{\n([\s\S]*?)^\}/gm)) {
  interfaces.set(name, { parents: heading.split(" extends ").at(-1).match(/\w+/g) ?? [], body });
}

/** The members of an interface and of those that it extends. */
function membersOf(name) {
  const { parents = [], body = "" } = interfaces.get(name) ?? {};
  return [...namesIn(body, MEMBER), ...parents.filter((parent) => parent !== name).flatMap(membersOf)];
}

const language = runInNewContext("globalThis");
const languageGlobals = Object.getOwnPropertyNames(language);

function methodsOf(owner) {
  const descriptors = Object.entries(Object.getOwnPropertyDescriptors(owner ?? {}));
  return descriptors.filter(([, { value }]) => typeof value === "function").map(([name]) => name);
}

function without(names, unwanted) {
  return new Set(names.filter((name) => !unwanted.includes(name)));
}

const NOT_REPLACEABLE = ["window", "document", "location", "top", "undefined", "NaN", "Infinity"];

/** The globals that a page can replace or shadow. */
export const GLOBALS = without(
  [...languageGlobals, ...namesIn(declarations, /^declare (?:var|function|namespace) (\w+)/gm)],
  NOT_REPLACEABLE,
);

/** The globals whose value a getter gives, such as innerWidth. Event handlers are the page's to set. */
export const WINDOW_GETTERS = without(namesIn(declarations, /^declare var ((?!on)[a-z]\w*)/gm), [
  ...NOT_REPLACEABLE,
  "console",
]);

/** The methods that a page can replace. The guards themselves rely on `call` and `apply`. */
export const METHODS = without(
  [
    ...namesIn(declarations, METHOD),
    ...languageGlobals.flatMap((name) => [...methodsOf(language[name]), ...methodsOf(language[name]?.prototype)]),
  ],
  ["call", "apply", "constructor", "prototype"],
);

/** What browsers have and TypeScript does not declare yet. The property test draws its names from the browsers. */
const UNDECLARED_MEMBERS = ["editContext", "interestForElement", "scrollParent", "ariaNotify", "prerendering"];

const nodeInterfaces = [...interfaces.keys()].filter((name) =>
  /^(HTML\w*Element|SVGElement|Text|ShadowRoot|Document)$/.test(name),
);

/**
 * The properties that a named element or a global can hide or fake: `<input name=value>` gives its form a `value`.
 * `length` is left out, since it is read of every array and string, and never of a form.
 */
export const PROPERTIES = without(
  [
    ...nodeInterfaces.flatMap(membersOf),
    ...UNDECLARED_MEMBERS,
    ...WINDOW_GETTERS,
    ...[...GLOBALS].filter((name) => /^[A-Z]/.test(name)),
  ],
  ["length", "location"],
);
