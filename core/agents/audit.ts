/** The audit log: who asked for what, and when. It never holds what came back. */

import { join } from "node:path";
import * as z from "zod";
import { ifExists, readText, replaceFile } from "../base/files.ts";
import { withLock } from "../base/locks.ts";
import type { Forget } from "../history/erase/derived.ts";
import type { Context } from "../context.ts";
import { UserError } from "../base/errors.ts";
import { readQualifiedId } from "../devices/ids.ts";
import { deviceChoice } from "../devices/registry.ts";

/** Past this size, the older half of the log goes. */
export const MAX_LOG_BYTES = 1024 * 1024;
const MAX_TERM_BYTES = 300;
/** The arguments that are kept as the agent wrote them. */
const TERMS = ["about", "text", "regex", "app", "site", "kind", "for"];

const entrySchema = z.object({
  ts: z.iso.datetime(),
  client: z.string(),
  tool: z.string(),
  outcome: z.enum(["answered", "refused", "failed"]),
  range: z.object({ since: z.string(), until: z.string() }).optional(),
  id: z.int().optional(),
  /** The other computer that was asked, or "all". */
  device: deviceChoice.optional(),
  /** Where the store has its terms. */
  termsId: z.int().optional(),
});
type LogLine = z.output<typeof entrySchema>;

export interface LogEntry extends Omit<LogLine, "termsId"> {
  /** An agent may have copied these from history, so they are untrusted, are kept encrypted, and go at any erase. */
  terms?: Record<string, string>;
}

export const logFile = (home: string): string => join(home, "agents.log");

/** A line begins with its break, so that one cut short by a crash cannot spoil the next. */
const asLines = (entries: LogLine[]): string => entries.map((entry) => `\n${JSON.stringify(entry)}`).join("");

/** The entries, oldest first. A damaged line is passed over. */
export function readLog(home: string): LogLine[] {
  return (readText(logFile(home)) ?? "").split("\n").flatMap((line) => {
    try {
      return [entrySchema.parse(JSON.parse(line))];
    } catch {
      return [];
    }
  });
}

/** `lines` with their search terms, as far as the history can be read. */
export async function withTerms(context: Context, lines: LogLine[]): Promise<LogEntry[]> {
  const read = async (id: number): Promise<LogEntry["terms"]> =>
    (await context.store()).read((reader) => reader.searchTerms(id));
  const entries: LogEntry[] = [];
  for (const { termsId, ...call } of lines) {
    const terms = termsId === undefined ? undefined : await read(termsId).catch(unlessUserError);
    entries.push({ ...call, ...terms && { terms } });
  }
  return entries;
}

/** A call is logged and shown also while the history is locked or damaged, only without its terms. */
function unlessUserError(error: unknown): undefined {
  if (!(error instanceof UserError)) throw error;
}

async function storeTerms(context: Context, ts: string, input: Record<string, unknown>): Promise<number | undefined> {
  const terms = await termsOf(input);
  return terms && (await context.store()).write((writer) => writer.addSearchTerms(Date.parse(ts), terms));
}

async function termsOf(input: Record<string, unknown>): Promise<LogEntry["terms"]> {
  // A list of wordings is kept as one text.
  const textsOf = (key: string): string[] => [input[key]].flat().filter((value) => typeof value === "string");
  const given = TERMS.filter((key) => textsOf(key).length);
  if (!given.length) return undefined;
  const { hasSecret, scrubAndCap } = await import("../privacy/scrub/mod.ts");
  return Object.fromEntries(given.map((key) => {
    const term = textsOf(key).join(" | ");
    // Escaped for a regular expression, a secret no longer has its shape.
    const plain = term.replace(
      /\\x([\da-f]{2})|\\b|\\(?=\W)/gi,
      (_, hex) => hex ? String.fromCharCode(parseInt(hex, 16)) : "",
    );
    return [key, scrubAndCap(hasSecret(plain) ? plain : term, MAX_TERM_BYTES, { typing: true }).text];
  }));
}

/** Adds a call to the log, with the id and the scrubbed search terms of its `input`. */
export async function audit(context: Context, call: LogEntry, input: Record<string, unknown>): Promise<void> {
  const { home } = context;
  const qualified = readQualifiedId(String(input.id));
  const device = deviceChoice.safeParse(qualified?.device ?? input.device).data;
  // Terms may have been copied from another device's history, and an erase there could not reach them here.
  const mayQuoteOthers = Boolean(context.agent?.devices.length);
  const termsId = mayQuoteOthers ? undefined : await storeTerms(context, call.ts, input).catch(unlessUserError);
  const entry = { ...call, id: qualified?.id ?? entrySchema.shape.id.safeParse(input.id).data, device, termsId };
  const path = logFile(home);
  withLock(path, () => {
    Deno.writeTextFileSync(path, asLines([entry]), { append: true, mode: 0o600 });
    while (Deno.statSync(path).size > MAX_LOG_BYTES) {
      const entries = readLog(home);
      replaceFile(path, asLines(entries.slice(entries.length >> 1)));
    }
  });
}

/** An erase takes every search term, since nothing tells which came from the erased text. Retention takes old calls. */
export const forget: Forget = ({ home }, { cause, spans }) => {
  const path = logFile(home);
  if (!ifExists(() => Deno.statSync(path))) return;
  withLock(path, () => {
    const entries = readLog(home);
    const kept = cause === "erase"
      ? entries.map((entry) => ({ ...entry, termsId: undefined }))
      : entries.filter(({ ts }) => Date.parse(ts) >= (spans.at(-1)?.until ?? -Infinity));
    if (cause === "erase" || kept.length < entries.length) replaceFile(path, asLines(kept));
  });
};
