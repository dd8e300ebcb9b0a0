import { join } from "node:path";
import { ifExists } from "./files.ts";

const MAX_LOG_BYTES = 128 * 1024;

/** Adds a line to daybook.log, of which one older generation is kept. It must hold no captured text. */
export function log(home: string, line: string): void {
  const path = join(home, "daybook.log");
  try {
    if ((ifExists(() => Deno.statSync(path).size) ?? 0) > MAX_LOG_BYTES) Deno.renameSync(path, `${path}.old`);
    Deno.writeTextFileSync(path, `${new Date().toISOString()} ${line}\n`, { append: true, mode: 0o600 });
  } catch {
    // A full disk is reported by the store, and must not stop the app here.
  }
}

/** Where an error came from, without its message, which may quote captured text. */
export function origin(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const frames = (error.stack ?? "").replace(error.message, "").match(/[\w-]+\.[jt]s:\d+/g) ?? [];
  return `${error.name} at ${frames.slice(0, 6).join(" < ")}`;
}
