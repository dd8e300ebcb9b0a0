import type { Command } from "commander";
import { define, print, type Register } from "./command.ts";

export const register: Register = (program, context) => {
  define(program, "recover", "check the history, and if it is damaged keep all that can be read", "recover")
    .action(async (_: unknown, command: Command) => {
      const answer = await (await import("../operations/recorder/recover.ts")).recover(context, {});
      print(command, answer, ({ summary }) => summary);
    });
};
