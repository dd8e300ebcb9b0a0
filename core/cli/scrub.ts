import { UserError } from "../base/errors.ts";
import { define, type Register, safeJson, write } from "./command.ts";

/** When input stops for this long, as from `tail -f`, the complete lines are passed on. */
const IDLE_MS = 1000;
const MAX_LINE_MIB = 64;
const MAX_LINE = MAX_LINE_MIB * 2 ** 20;
/** Node has it too, but TypeScript's library does not name it yet. */
const { rawJSON } = JSON as unknown as { rawJSON(source: string): unknown };

const input = (ignoreBOM: boolean): ReadableStream<string> =>
  Deno.stdin.readable.pipeThrough(new TextDecoderStream("utf-8", { ignoreBOM }));

async function scrubText(asJson: boolean): Promise<void> {
  const stream = (await import("../privacy/scrub/stream.ts")).createScrubStream();
  const emit = (text: string): void => write(asJson ? safeJson(text).slice(1, -1) : text);
  let idle: ReturnType<typeof setTimeout> | undefined;
  if (asJson) write('{"text":"');
  for await (const piece of input(true)) {
    clearTimeout(idle);
    emit(stream.push(piece));
    idle = setTimeout(() => emit(stream.flushLines()), IDLE_MS);
  }
  clearTimeout(idle);
  emit(stream.end());
  if (asJson) write('"}\n');
}

/** The lines of stdin, in batches as they arrive. */
async function* lineBatches(): AsyncGenerator<string[]> {
  let partial = "";
  let count = 0;
  for await (const piece of input(false)) {
    const lines = piece.split("\n");
    lines[0] = partial + lines[0];
    if (lines[0].length > MAX_LINE) {
      throw new UserError(
        `Line ${count + 1} is longer than ${MAX_LINE_MIB} MiB. Leave out --jsonl to scrub it as text.`,
      );
    }
    partial = lines.pop()!;
    count += lines.length;
    yield lines;
  }
  yield [partial];
}

/** The record on `line`, or what is wrong with it. Numbers keep their spelling, so that long ids lose no digits. */
function readRecord(line: string): { text?: unknown } | string {
  const keepNumber = (_key: string, value: unknown, context?: { source: string }): unknown =>
    typeof value === "number" ? rawJSON(context!.source) : value;
  try {
    const record = JSON.parse(line, /\d{16}|\d\.\d*0\b|\d[eE][-+]?\d+\s*[,}\]]/.test(line) ? keepNumber : undefined);
    if (!/^\s*\{/.test(line)) return "is not a JSON object";
    return typeof (record.text ?? "") === "string" ? record : 'has a "text" that is not a string';
  } catch {
    return "is not valid JSON";
  }
}

async function scrubRecords(): Promise<void> {
  const { scrub } = await import("../privacy/scrub/mod.ts");
  let number = 0;
  let bad = 0;
  for await (const lines of lineBatches()) {
    let output = "";
    for (const line of lines) {
      number++;
      if (!line.trim()) continue;
      const record = readRecord(line);
      if (typeof record === "string") {
        bad++;
        console.error(`daybook: line ${number} ${record}`);
        continue;
      }
      if (typeof record.text === "string") record.text = scrub(record.text);
      output += `${safeJson(record)}\n`;
    }
    write(output);
  }
  if (bad) {
    throw new UserError(`Left out ${bad} bad ${bad === 1 ? "line" : "lines"}. Each line must be one JSON object.`);
  }
}

export const register: Register = (program) => {
  define(program, "scrub", "copy stdin to stdout with secrets replaced", "scrub < build.log > clean.log")
    .option("--jsonl", "read one JSON object a line, and scrub its text field")
    .action((options: { json?: boolean; jsonl?: boolean }) =>
      options.jsonl ? scrubRecords() : scrubText(!!options.json)
    );
};
