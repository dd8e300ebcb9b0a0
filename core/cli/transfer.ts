import { type Command, Option } from "commander";
import { UserError } from "../base/errors.ts";
import { GUTTER } from "../base/fence.ts";
import { counted } from "../base/wording.ts";
import type { ImportAnswer } from "../operations/transfer/import.ts";
import { renderImport, renderProblems, renderProgress } from "../operations/text/import.ts";
import { define, offering, print, type Register, safeJson, write } from "./command.ts";
import { withRange } from "./history_options.ts";
import type { ExportRecord } from "../model.ts";
import { statusLine } from "./status_line.ts";
import { readText } from "../base/files.ts";
import { readFileSync } from "node:fs";

const WRITE_CHARS = 64 * 1024;
const RESTORE_HELP = "\n`daybook import FILE` brings its history back. Settings and screenshots are not in it.";

/** `export`, `import` and `backup`. */
export const register: Register = (program, context) => {
  withRange(define(program, "export", "write history to standard output", "export > history.jsonl"), "all history")
    .addOption(offering(new Option("--format <format>", "import reads only jsonl").default("jsonl"), ["jsonl", "csv"]))
    .action(async ({ since, until, format, json }) => {
      const { header, row } = await exportFormat(format.trim().toLowerCase(), json);
      const { exportHistory } = await import("../operations/transfer/export.ts");
      // On a screen the gutter marks each line as daybook's, or the recorder would take old text for new.
      const marked = Deno.stdout.isTerminal() ? (lines: string) => lines.replace(/.*\r?\n/g, `${GUTTER}$&`) : String;
      let text = marked(header);
      for (const record of await exportHistory(context, { since, until })) {
        text += marked(row(record));
        if (text.length < WRITE_CHARS) continue;
        write(text);
        text = "";
      }
      write(text);
    });

  define(program, "import", "add history from an export, a backup, segments or ActivityWatch", "import history.jsonl")
    .argument("<path>", "a file, a folder of them, or - for standard input")
    .option(
      "--key-file <file>",
      "has the recovery key of a backup from another computer; else it is read from standard input",
    )
    .option("--browser-titles", "keep other recorders' titles of browser windows that may have been private")
    .action(async (path: string, { browserTitles, keyFile }, command: Command) => {
      const { importHistory } = await import("../operations/transfer/import.ts");
      const showStatus = statusLine();
      const answer: ImportAnswer = await importHistory(context, {
        path,
        browserTitles,
        askKey: () => recoveryKeyFor(path, keyFile),
        onProgress: (progress) => showStatus(renderProgress(progress)),
      }).finally(() => showStatus(""));
      const usable = answer.range !== undefined;
      if (usable || !answer.bad) print(command, answer, renderImport);
      if (answer.bad) throw new UserError(renderProblems(answer, !usable));
    });

  define(program, "backup <file>", "copy the history database, also while recording", "backup ~/daybook.db")
    .option("--plain", "do not encrypt the copy")
    .addHelpText("after", RESTORE_HELP)
    .action(async (path: string, { plain }, command: Command) => {
      const { backup } = await import("../operations/transfer/backup.ts");
      const copy = await backup(context, { path, plain });
      print(command, copy, () => `Wrote ${copy.path} (${counted(copy.bytes, "byte")}).`);
      if (copy.reminder) console.error("%s", copy.reminder);
    });
};

/** The recovery key for the backup at `path`. It is never an argument, since other programs can see those. */
function recoveryKeyFor(path: string, keyFile?: string): string | undefined {
  if (keyFile !== undefined) {
    const text = readText(keyFile);
    if (text === undefined) throw new UserError(`${keyFile} does not exist.`);
    return text;
  }
  if (path === "-") return undefined;
  if (Deno.stdin.isTerminal()) return prompt("\nThis backup has another key. Its recovery key:") ?? undefined;
  return readFileSync(0, "utf8");
}

async function exportFormat(
  format: string,
  json: boolean,
): Promise<{ header: string; row: (record: ExportRecord) => string }> {
  if (format === "jsonl") return { header: "", row: (record) => `${safeJson(record)}\n` };
  if (format !== "csv") throw new UserError(`--format is jsonl or csv, not "${format}".`);
  if (json) throw new UserError("--json and --format csv ask for different things. Give one of them.");
  const { CSV_HEADER, csvRow } = await import("../transfer/csv.ts");
  return { header: CSV_HEADER, row: csvRow };
}
