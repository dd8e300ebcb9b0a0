import { Argument, type Command, Option } from "commander";
import { UserError } from "../base/errors.ts";
import type { EditorState } from "../operations/integrations/editor.ts";
import type { HookState } from "../operations/integrations/hook.ts";
import { confirmOrStop, define, offering, print, type Register } from "./command.ts";

const EXTENSION_DOES = "This installs an extension by which daybook records the lines that your editor shows, what " +
  "you type and select, its problems, and its terminal's commands with their output.";

function renderHook({ shell, file, installed }: HookState): string {
  return `${shell}: ${file} ${installed ? "loads" : "does not load"} the hook.`;
}

function renderEditors({ editors }: { editors: EditorState[] }): string {
  const lines = editors.map(({ command, installed }) =>
    `${command}: the extension is ${installed ? "installed" : "not installed"}.`
  );
  return lines.join("\n") || "No editor was found. Name its command with --command.";
}

export const register: Register = (program, context) => {
  define(
    program,
    "hook",
    "print the shell code that records commands, or say which shells load it",
    "hook bash --install",
  )
    .addArgument(offering(new Argument("[shell]"), ["bash", "zsh", "fish", "powershell"]))
    .addOption(new Option("--install", "load it from the shell's start-up file").conflicts("uninstall"))
    .option("--uninstall", "take out what --install added")
    .option("--yes", "accepted for symmetry: nothing is asked")
    .action(async (shell: string | undefined, options: { install?: true; uninstall?: true }, command: Command) => {
      const { hookCode, listHooks, setHook } = await import("../operations/integrations/hook.ts");
      const changes = options.install || options.uninstall;
      if (shell === undefined && changes) throw new UserError("Name the shell: bash, zsh, fish or powershell.");
      if (shell === undefined) {
        return print(command, await listHooks(context, {}), ({ shells }) => shells.map(renderHook).join("\n"));
      }
      if (!changes) return print(command, await hookCode(context, { shell }), ({ script }) => script.trimEnd());
      const state = await setHook(context, { shell, installed: Boolean(options.install) });
      print(command, state, (state) => `${renderHook(state)} That holds for each shell that you open from now on.`);
    });

  const operations = () => import("../operations/integrations/editor.ts");
  const withEditor = (command: Command): Command =>
    command.option("--command <command>", "the editor's command, such as code or cursor (default: each one found)");
  const editor = define(program, "editor", "say which editors have daybook's extension", "editor install");
  withEditor(editor).action(async ({ command: named }: { command?: string }, command: Command) => {
    print(command, await (await operations()).listEditors(context, { command: named }), renderEditors);
  });

  withEditor(define(editor, "install", "add the extension to VS Code or a fork", "editor install --command code --yes"))
    .option("--yes", "do not ask")
    .action(async (_: unknown, command: Command) => {
      confirmOrStop(command, EXTENSION_DOES);
      const asked = { command: command.optsWithGlobals().command, installed: true };
      const answer = await (await operations()).setExtension(context, asked);
      print(command, answer, (answer) => `${renderEditors(answer)}\nA window that is open may need reloading.`);
    });

  withEditor(define(editor, "uninstall", "remove the extension", "editor uninstall"))
    .option("--yes", "accepted for symmetry: nothing is asked")
    .action(async (_: unknown, command: Command) => {
      const asked = { command: command.optsWithGlobals().command, installed: false };
      print(command, await (await operations()).setExtension(context, asked), renderEditors);
    });
};
