// Writes the manual's list of wrapped built-ins from the registry.
import { readFileSync, writeFileSync } from "node:fs";
import { PERMANENT, TEMPORARY } from "../src/instrument/registry.ts";

const PAGE = new URL("../../docs/page-script.md", import.meta.url);
const FIRST_HEADING = "## Wrapped for as long as the page lives";

function tableOf(registry) {
  const rows = Object.entries(registry).map(([reason, owners]) => {
    const names = Object.entries(owners).map(([owner, members]) => `\`${owner}\`: ${members.join(", ")}`);
    return `| ${reason} | ${names.join("; ")} |`;
  });
  return ["| Why | Built-ins |", "| --- | --- |", ...rows].join("\n");
}

export function listWrappedInManual() {
  const [introduction] = readFileSync(PAGE, "utf8").split(FIRST_HEADING);
  const sections = [FIRST_HEADING, tableOf(PERMANENT), "## Wrapped while an action runs", tableOf(TEMPORARY)];
  writeFileSync(PAGE, `${introduction}${sections.join("\n\n")}\n`);
}
