import { basename } from "node:path";
import * as z from "zod";
import { applyEdits } from "../../base/user_files.ts";
import {
  hookScript,
  isHookInstalled,
  planHook,
  type Shell,
  SHELLS,
  startupFile,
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

function stateOf(shell: Shell): HookState {
  const login = Deno.build.os === "windows" ? "pwsh" : basename(Deno.env.get("SHELL") ?? "");
  const isLogin = login === (shell === "powershell" ? "pwsh" : shell);
  return { shell, file: startupFile(shell), installed: isHookInstalled(shell), login: isLogin };
}

/** The code for a shell to evaluate. */
export const hookCode = operation(z.strictObject({ shell }), ({ home }, { shell }) => ({
  shell,
  script: hookScript(home, shell),
}));

/** For each shell, whether its start-up file loads the hook. */
export const listHooks = operation(z.strictObject({}), () => ({ shells: SHELLS.map(stateOf) }));

/** Adds the hook to a shell's start-up file, or takes it out. Shells that are open keep what they have. */
export const setHook = operation(z.strictObject({ shell, installed: z.boolean() }), (_, { shell, installed }) => {
  applyEdits([planHook(shell, installed)]);
  return stateOf(shell);
});
