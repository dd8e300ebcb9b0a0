import { basename } from "node:path";
import * as z from "zod";
import {
  hookLines,
  hookScript,
  installHook,
  type Shell,
  SHELLS,
  startupFile,
  uninstallHook,
} from "../../integrations/shell_hook.ts";
import { operation } from "../operation.ts";

const shell = z.string().toLowerCase().transform((name) => name === "pwsh" ? "powershell" : name).pipe(z.enum(SHELLS));

export interface HookState {
  shell: Shell;
  file: string;
  installed: boolean;
  /** It is the shell that the user logs in with. */
  login: boolean;
}

/** The name of the shell's program. */
export const programOf = (shell: Shell): string => shell === "powershell" ? "pwsh" : shell;

export function stateOf(shell: Shell): HookState {
  const login = Deno.build.os === "windows" ? "pwsh" : basename(Deno.env.get("SHELL") ?? "");
  const { ours, byHand } = hookLines(shell);
  return { shell, file: startupFile(shell), installed: ours || byHand, login: login === programOf(shell) };
}

/** The code for a shell to evaluate. */
export const hookCode = operation(z.strictObject({ shell }), ({ home }, { shell }) => ({
  shell,
  script: hookScript(home, shell),
}));

/** For each shell, whether its start-up file loads the hook. */
export const listHooks = operation(z.strictObject({}), () => ({ shells: SHELLS.map(stateOf) }));

/** Adds the hook to a shell's start-up file, or takes it out. Shells that are open keep what they have. */
export const setHook = operation(
  z.strictObject({ shell, installed: z.boolean() }),
  ({ home }, { shell, installed }) => {
    if (installed) installHook(home, shell);
    else uninstallHook(home, shell);
    return stateOf(shell);
  },
);
