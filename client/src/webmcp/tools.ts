// Lists and calls a page's tools through the standard methods, whoever supplies them.

import { parse, stringify } from "../dom/builtins";
import { cut } from "../dom/truncate";
import { maskText } from "../journal/secrets";
import {
  MaxToolResult,
  MaxToolText,
  type PageToolArgs,
  type PageTools,
  type PageToolsArgs,
  type Preview,
} from "../wire.gen";
import type { ModelContext, ToolInfo } from "./types";

interface Offer {
  context: ModelContext;
  tool: ToolInfo;
}

const running = new Map<string, AbortController>();

/** The tools by name. A browser also lists those of frames, and this document's own come first. */
async function offers(): Promise<Map<string, Offer>> {
  const found = new Map<string, Offer>();
  const owners = [document, navigator] as { modelContext?: ModelContext }[];
  for (const context of new Set(owners.map((owner) => owner.modelContext))) {
    for (const tool of (await context?.getTools?.()) ?? []) {
      if (context && (!found.has(tool.name) || tool.window === window)) found.set(tool.name, { context, tool });
    }
  }
  return found;
}

export async function pageTools({ prefix }: PageToolsArgs): Promise<PageTools> {
  const all = [...(await offers()).values()].map(({ tool }) => tool);
  const tools = all
    .filter(({ name }) => `${name}`.startsWith(prefix))
    .map(({ name, description, inputSchema = "", annotations }) => ({
      name: `${name}`,
      description: cut(`${description}`, MaxToolText),
      schema: cut(typeof inputSchema === "string" ? inputSchema : stringify(inputSchema), MaxToolText),
      readOnly: !!annotations?.readOnlyHint,
      consequential: !!annotations?.consequentialHint,
    }));
  return { tools };
}

export async function pageTool({ id, name, input = "{}" }: PageToolArgs): Promise<Preview> {
  if (!name) {
    running.get(id)?.abort();
    return { text: "" };
  }
  const execution = new AbortController();
  running.set(id, execution);
  try {
    const offer = (await offers()).get(name);
    if (!offer) throw "The page has just removed this tool, so nothing was run.";
    // Earlier versions of Chrome take the input as JSON text, and convert an object with toString.
    const given = Object.setPrototypeOf(parse(input), { toString: () => input });
    const result = await offer.context.executeTool(offer.tool, given, { signal: execution.signal });
    const { text, size } = cut(typeof result === "string" ? result : (stringify(result) ?? ""), MaxToolResult);
    return { text: maskText(text), size };
  } finally {
    running.delete(id);
  }
}
