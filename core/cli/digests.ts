import { type Command, Option } from "commander";
import type { RunAnswer } from "../operations/digests/run.ts";
import { UserError } from "../base/errors.ts";
import { counted } from "../base/wording.ts";
import { define, print, type Register } from "./command.ts";
import { wholeNumber, withRange } from "./history_options.ts";

const STOP_SIGNALS: Deno.Signal[] = Deno.build.os === "windows"
  ? ["SIGINT", "SIGBREAK"]
  : ["SIGINT", "SIGTERM", "SIGHUP"];

function describeRun({ written, held, cancelled, error }: RunAnswer): string {
  const done = `Wrote ${counted(written.length, "digest")}.`;
  if (held || cancelled) return `${done} ${held ? `Held back: ${held}.` : `Cancelled, because ${cancelled}.`}`;
  return written.length || error ? done : "Nothing is due. A digest is written when a window with activity has closed.";
}

/** `digests`, `digests run` and `digests delete`. */
export const register: Register = (program, context) => {
  const digests = define(program, "digests", "read the summaries of what you did", "digests --since today --kind 6h");
  withRange(digests, "all").allowExcessArguments(false)
    .option("--kind <kind>", "15m for the digests of single windows, 6h for the roll-ups")
    .option("--text <text>", "only those that hold this text; case is ignored")
    .option("--limit <count>", "the most digests to list (default: 50)", wholeNumber)
    .option("--cursor <cursor>", "go on from where an earlier answer stopped")
    .action(async ({ since, until, kind, text, limit, cursor }, command: Command) => {
      const { listDigests } = await import("../operations/digests/list.ts");
      const { renderDigests } = await import("../operations/text/digests.ts");
      const answer = await listDigests(context, { since, until, kind, text, limit, cursor });
      print(command, answer, () => renderDigests(answer, (cursor) => `add --cursor ${cursor}`));
    });

  define(digests, "run", "write the digests that are due now", "digests run")
    .addOption(new Option("--scheduled").hideHelp())
    .action(async ({ scheduled }, command: Command) => {
      const { runDigests } = await import("../operations/digests/run.ts");
      // The writer has a process group of its own, which no signal to this process reaches.
      const stop = new AbortController();
      const abort = (): void => stop.abort();
      for (const signal of STOP_SIGNALS) Deno.addSignalListener(signal, abort);
      const onProgress = Deno.stderr.isTerminal() ? (note: string) => console.error("%s", note) : undefined;
      const answer = await runDigests(context, { scheduled, signal: stop.signal, onProgress });
      for (const signal of STOP_SIGNALS) Deno.removeSignalListener(signal, abort);
      print(command, answer, describeRun);
      if (answer.error) throw new UserError(answer.error);
    });

  define(digests, "delete <id>", "delete one digest; the history stays", "digests delete 2027-01-02/0915Z")
    .action(async (id: string, _: unknown, command: Command) => {
      const { deleteDigest } = await import("../operations/digests/list.ts");
      print(command, await deleteDigest(context, { id }), ({ deleted, rollUp }) => {
        if (!rollUp) return `Deleted ${deleted}.`;
        const again = rollUp.rewrite ? " The next run writes that again from the other digests." : "";
        return `Deleted ${deleted} and its roll-up ${rollUp.id}.${again}`;
      });
    });
};
