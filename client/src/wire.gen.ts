// Generated from internal/wire by `npm run build`. Do not edit.

export interface EvalArgs {
  source: string;
}

export interface Preview {
  text: string;
  size?: number;
}

export interface Line {
  depth?: number;
  role?: string;
  name?: string;
  value?: string;
  states?: string[];
  ref?: number;
}

export type Miss = "no-match" | "several";

export interface SnapshotArgs {
  selector?: string;
}

export interface Outline {
  lines: Line[];
}

export interface TextArgs {
  selector?: string;
}

export interface Texts {
  matches: string[];
}

export interface Problem {
  kind: Miss | Refusal;
  detail?: string;
  elements?: Line[];
  total?: number;
  transient?: boolean;
}

export interface Step {
  action: string;
  selector?: string;
  x?: number;
  y?: number;
  key?: string;
  text?: string;
  append?: boolean;
  submit?: boolean;
  values?: string[];
  to?: string;
  dx?: number;
  dy?: number;
  files?: File[];
}

export interface File {
  name: string;
  type?: string;
  base64: string;
}

export interface Performed {
  target?: Line;
}

export type Refusal = "disabled" | "covered";

export interface Ops {
  "ping": { args: object; result: object };
  "eval": { args: EvalArgs; result: Preview };
  "text": { args: TextArgs; result: Texts };
  "snapshot": { args: SnapshotArgs; result: Outline };
}
