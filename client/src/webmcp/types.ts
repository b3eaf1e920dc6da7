// The part of https://webmachinelearning.github.io/webmcp/ that we use.

export interface ToolInfo {
  name: string;
  description: string;
  /** JSON text in some browsers, and null in some where there is none. */
  inputSchema?: object | string | null;
  annotations?: { readOnlyHint?: boolean; consequentialHint?: boolean };
  /** The window that registered it. Before Chrome 160 it is `window`. */
  source?: Window;
  window?: Window;
}

export interface Tool extends ToolInfo {
  execute(input: object, client: object): unknown;
}

export interface Abortable {
  signal?: AbortSignal;
}

export interface ModelContext {
  getTools?(): Promise<ToolInfo[]>;
  executeTool(tool: ToolInfo, input: object, options: Abortable): Promise<string | null | undefined>;
}
