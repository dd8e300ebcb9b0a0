import { Argument, type Command } from "commander";
import { define, print, type Register } from "./command.ts";
import { completionScript, type Shell, SHELLS } from "./completion_scripts.ts";
import { buildProgram } from "./program.ts";

export const register: Register = (program, context) => {
  define(program, "completion", "print a shell's tab completion for daybook", "completion bash >> ~/.bashrc")
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .action(async (shell: Shell, _: unknown, command: Command) => {
      const script = completionScript(await buildProgram(context), shell);
      print(command, { shell, script }, () => script.trimEnd());
    });
};
