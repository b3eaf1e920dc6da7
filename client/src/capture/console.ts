import { preview } from "../evaluate/preview";
import { wrap } from "../page/wrap";
import { MaxLineLength } from "../wire.gen";
import { record } from "./journal";

const VALUE_LIMIT = 2000;

function show(value: unknown): string {
  const { text, size } = preview(value, typeof value === "string" ? MaxLineLength - 100 : VALUE_LIMIT, {
    logged: true,
  });
  return size ? `${text}… (${size} characters)` : text;
}

/** Records what the page logs, and what it throws and never catches. */
export function captureConsole(): void {
  for (const level of ["debug", "log", "info", "warn", "error"] as const) {
    wrap(console, level, (original, values) => {
      record(level, values.map(show).join(" "));
      return original();
    });
  }
  addEventListener("error", ({ error, message }) => record("error", error ? `Uncaught ${show(error)}` : message));
  addEventListener("unhandledrejection", ({ reason }) => record("error", `Uncaught (in promise) ${show(reason)}`));
}
