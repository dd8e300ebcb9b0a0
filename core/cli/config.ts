import type { Command } from "commander";
import { confirmOrStop, define, print, type Register } from "./command.ts";

const shown = (value: unknown): string => typeof value === "string" ? value : JSON.stringify(value);

export const register: Register = (program, context) => {
  define(program, "config [key] [value]", "list, read or set the settings", "config retentionDays 30")
    .option("-y, --yes", "do not ask before a change that removes history or sends it to a hosted model")
    .action(async (typed: string | undefined, value: string | undefined, _: unknown, command: Command) => {
      const { flatten, getOptions, knownKey, setOption, valueOf } = await import("../operations/options.ts");
      if (typed === undefined) {
        return print(
          command,
          await getOptions(context, {}),
          (options) =>
            Object.entries(flatten(options)).map(([key, value]) => `${key.padEnd(28)}${shown(value)}`).join("\n"),
        );
      }
      const key = knownKey(typed);
      let answer = value === undefined ? undefined : await setOption(context, { key, value });
      if (answer && !answer.applied) {
        const { consequence } = answer;
        confirmOrStop(command, consequence);
        answer = await setOption(context, { key, value, confirmed: true });
        console.error("%s", consequence);
      }
      if (answer?.applied && answer.notice) console.error("%s", answer.notice);
      if (answer && key === "ocr.apps") {
        const { problem } = await (await import("./ocr.ts")).offerTesseract(context);
        if (problem) console.error("%s %s", problem.cause, problem.remedy);
      }
      const now = valueOf(await getOptions(context, {}), key);
      print(command, { key, value: now }, () => answer ? `${key} is now ${shown(now)}` : shown(now));
    });
};
