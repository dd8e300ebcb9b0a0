import { join } from "node:path";
import { exportHistory } from "../../core/operations/transfer/export.ts";
import { importHistory } from "../../core/operations/transfer/import.ts";

/** When the records of these helpers begin, and a moment soon after them. */
export const T0 = Date.parse("2026-01-05T09:00:00Z");
export const NOW = T0 + 86_400_000;

/** The ISO time `seconds` after T0. */
export const at = (seconds) => new Date(T0 + seconds * 1000).toISOString();

const appOf = (name) => ({ id: name.toLowerCase(), name });

/** An event line, which is a snapshot unless `more` says otherwise. */
export function event(seconds, app, title, text, { url = undefined, ...more } = {}) {
  return { ts: at(seconds), kind: "content.snapshot", app: appOf(app), window: { title, url }, text, ...more };
}

/** A visit line. */
export function visit(id, from, to, app, title, { url = undefined, ...more } = {}) {
  return { id, kind: "visit", start: at(from), end: at(to), app: appOf(app), window: { title, url }, ...more };
}

/** A gap line. */
export const gap = (from, to, reason) => ({ kind: "gap", start: at(from), end: at(to), reason });

/** Records, and lines that are already text, as JSONL. */
export const jsonl = (lines) =>
  lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");

/** Imports `content`, which is an array of lines or the text or bytes of a file, into the scratch history `box`. */
export function load(box, content, options = {}) {
  const path = join(box.root, "input.jsonl");
  const data = Array.isArray(content) ? jsonl(content) : content;
  Deno.writeFileSync(path, typeof data === "string" ? new TextEncoder().encode(data) : data);
  return importHistory(box.context, { path, ...options });
}

/** All that an export of `box` holds. */
export const dump = async (box, range = {}) => [...await exportHistory(box.context, range)];

/** The visits and gaps in `box`, each as "from-to what", in seconds after T0. */
export async function stretches(box) {
  const seconds = (iso) => (Date.parse(iso) - T0) / 1000;
  return (await dump(box)).filter((line) => line.end).map(({ start, end, reason, app, window }) =>
    [`${seconds(start)}-${seconds(end)}`, reason, app?.name, window?.title, window?.url].filter(Boolean).join(" ")
  );
}

/** The texts of the events in `box`. */
export const texts = async (box) => (await dump(box)).flatMap((line) => line.text ?? []);
