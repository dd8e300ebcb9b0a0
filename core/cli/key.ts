import type { Command } from "commander";
import { UserError } from "../base/errors.ts";
import { confirmOrStop, define, print, type Register } from "./command.ts";
import { describeEncryption, KEEP_KEY } from "../app/wording.ts";

const MAX_INPUT_CHARS = 64 * 1024;
const WARNING = "This prints the recovery key. Whoever has it and a copy of your history or a backup can read them.";

/** What is typed or piped in. A key is never an argument, which other programs and the shell's history would see. */
async function readKey(): Promise<string> {
  if (Deno.stdin.isTerminal()) return prompt("Recovery key:") ?? "";
  let text = "";
  for await (const chunk of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    if (text.length > MAX_INPUT_CHARS) throw new UserError("Standard input is far too long for a recovery key.");
  }
  return text;
}

/** `key`, `key show` and `key restore`. */
export const register: Register = (program, context) => {
  const operations = (): Promise<typeof import("../operations/key.ts")> => import("../operations/key.ts");

  const key = define(program, "key", "say where the history's key is kept; show or restore it", "key show")
    .action(async (_: unknown, command: Command) => {
      const { status } = await import("../operations/recorder/status.ts");
      print(command, { encryption: (await status(context, {})).encryption }, describeEncryption);
    });

  define(key, "show", "print the recovery key", "key show").option("-y, --yes", "do not ask first")
    .action(async (_: unknown, command: Command) => {
      const { markKeySaved, showKey } = await operations();
      confirmOrStop(command, WARNING);
      print(command, await showKey(context, {}), ({ key }) => key);
      await markKeySaved(context, {});
      if (!command.optsWithGlobals().json) console.error("%s", KEEP_KEY);
    });

  define(key, "restore", "read a recovery key from standard input, and keep it", "key restore < recovery-key.txt")
    .action(async (_: unknown, command: Command) => {
      const answer = await (await operations()).restoreKey(context, { key: await readKey() });
      print(
        command,
        answer,
        ({ hasHistory }) =>
          hasHistory
            ? "The key is restored, and the history opens again."
            : "The key is kept. There is no history here yet, but `daybook import` now opens backups that have this key.",
      );
    });
};
