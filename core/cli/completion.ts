import { Argument, type Command } from "commander";
import { define, print, type Register } from "./command.ts";
import { completionScript, type Shell, SHELLS } from "./completion_scripts.ts";

export const register: Register = (program) => {
  define(program, "completion", "print a shell's tab completion for daybook", "completion bash >> ~/.bashrc")
    .addArgument(new Argument("<shell>").choices(SHELLS))
    .action((shell: Shell, _: unknown, command: Command) => {
      const script = completionScript(program, shell);
      print(command, { shell, script }, () => script.trimEnd());
    });
};
