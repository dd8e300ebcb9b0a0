import type { Command } from "commander";
import { printable } from "../base/fence.ts";
import { confirmOrStop, define, print, type Register } from "./command.ts";
import { onOneDevice, runFor } from "./device_option.ts";

const shown = (value: unknown): string => printable(typeof value === "string" ? value : JSON.stringify(value));

export const register: Register = (program, context) => {
  onOneDevice(define(program, "config [key] [value]", "list, read or set the settings", "config retentionDays 30"))
    .option("-y, --yes", "do not ask before a change that removes history or sends it to a hosted model")
    .action(async (typed: string | undefined, value: string | undefined, { device }, command: Command) => {
      const { flatten, knownKey, valueOf } = await import("../operations/options.ts");
      const run = runFor(context, command);
      if (typed === undefined) {
        return print(
          command,
          await run("getOptions", {}),
          (options) =>
            Object.entries(flatten(options)).map(([key, value]) => `${key.padEnd(28)}${shown(value)}`).join("\n"),
        );
      }
      const key = knownKey(typed);
      let answer = value === undefined ? undefined : await run("setOption", { key, value });
      if (answer && !answer.applied) {
        const { consequence } = answer;
        confirmOrStop(command, consequence);
        answer = await run("setOption", { key, value, confirmed: true });
        console.error("%s", consequence);
      }
      if (answer?.applied && answer.notice) console.error("%s", answer.notice);
      if (answer && key === "ocr.apps" && device === undefined) {
        const { problem } = await (await import("./ocr.ts")).offerTesseract(context);
        if (problem) console.error("%s %s", problem.cause, problem.remedy);
      }
      const now = valueOf(await run("getOptions", {}), key);
      print(command, { key, value: now }, () => answer ? `${key} is now ${shown(now)}` : shown(now));
    });
};
