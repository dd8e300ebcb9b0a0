/** The shell hook: its script, and the line that loads it from a shell's start-up file. */

import { join } from "node:path";
import { readText } from "../base/files.ts";
import { channelFile, userHome } from "../base/home.ts";
import { installPath, selfCommand } from "../base/install.ts";
import { appendBlock, cutBlock } from "../base/text_blocks.ts";
import { applyEdits, type FileEdit, missingFolders, planEdit, realPath, removeIfEmpty } from "../base/user_files.ts";
import { changeTraces, readTraces } from "./traces.ts";

export const SHELLS = ["bash", "zsh", "fish", "powershell"] as const;
export type Shell = typeof SHELLS[number];

const MARK = "# daybook's shell hook; `daybook hook SHELL --uninstall` removes it.";
const OUR_LINES = /^# daybook's shell hook;.*\r?\n.*/m;
const BY_HAND = /^[^#\n]*\bdaybook\S* hook\b/m;

interface Dialect {
  script: string;
  quote(word: string): string;
  assign(name: string, value: string): string;
  /** The line that runs `command`, which prints the hook, unless its `program` has gone. */
  load(program: string, command: string): string;
  startupFile(): string;
}

const configFolder = (): string => Deno.env.get("XDG_CONFIG_HOME") || join(userHome(), ".config");

const BOURNE: Omit<Dialect, "script" | "startupFile"> = {
  quote: (word) => `'${word.replaceAll("'", `'\\''`)}'`,
  assign: (name, value) => `${name}=${value}`,
  load: (program, command) => `if [ -x ${program} ]; then eval "$(${command} 2>/dev/null)"; fi`,
};

const DIALECTS: Record<Shell, Dialect> = {
  bash: { ...BOURNE, script: "hook.bash", startupFile: () => join(userHome(), ".bashrc") },
  zsh: { ...BOURNE, script: "hook.zsh", startupFile: () => join(Deno.env.get("ZDOTDIR") || userHome(), ".zshrc") },
  fish: {
    script: "hook.fish",
    quote: (word) => `'${word.replace(/['\\]/g, "\\$&")}'`,
    assign: (name, value) => `set -g ${name} ${value}`,
    load: (program, command) => `status is-interactive; and test -x ${program}; and ${command} 2>/dev/null | source`,
    startupFile: () => join(configFolder(), "fish", "config.fish"),
  },
  powershell: {
    script: "hook.ps1",
    // PowerShell decodes a program's output by the console's code page, so the script holds only ASCII.
    quote: (word) =>
      `"${word.replace(/[`"$]/g, "`$&").replace(/[^ -~]/g, (unit) => `$([char]${unit.charCodeAt(0)})`)}"`,
    assign: (name, value) => `$global:${name} = ${value}`,
    load: (program, command) =>
      `if (Test-Path -LiteralPath ${program}) { & ${command} 2>$null | Out-String | Where-Object { $_ } | Invoke-Expression }`,
    startupFile: () =>
      Deno.build.os === "windows"
        ? join(userHome(), "Documents", "PowerShell", "Microsoft.PowerShell_profile.ps1")
        : join(configFolder(), "powershell", "Microsoft.PowerShell_profile.ps1"),
  },
};

/** The code for `shell` to evaluate, which reports to the app that records into `home`. */
export function hookScript(home: string, shell: Shell): string {
  const { script, assign, quote } = DIALECTS[shell];
  const code = readText(installPath(`integrations/shell/${script}`))!;
  return `${assign("__daybook_channel", quote(channelFile(home)))}\n${code}`;
}

/** The file that `shell` reads when it starts. */
export const startupFile = (shell: Shell): string => DIALECTS[shell].startupFile();

/** Whether the start-up file loads the hook by our line, and whether it does by one of the user's own. */
export function hookLines(shell: Shell): { ours: boolean; byHand: boolean } {
  const text = readText(startupFile(shell)) ?? "";
  return { ours: OUR_LINES.test(text), byHand: BY_HAND.test(withoutHook(text)) };
}

function withoutHook(text: string): string {
  const found = OUR_LINES.exec(text);
  return found ? cutBlock(text, found.index, found.index + found[0].length) : text;
}

/** The edit that adds our line to the end of the start-up file, or takes it out. A line of the user's own is left. */
function planHook(shell: Shell, installed: boolean): FileEdit {
  const { quote, load } = DIALECTS[shell];
  const words = selfCommand("cli", "hook", shell).map(quote);
  return planEdit(startupFile(shell), (text) => {
    const rest = withoutHook(text ?? "");
    if (!installed) return text && rest;
    return BY_HAND.test(rest) ? rest : appendBlock(rest, `${MARK}\n${load(words[0]!, words.join(" "))}`);
  });
}

/** Adds our line to the start-up file, which is made if there is none. */
export function installHook(home: string, shell: Shell): void {
  const edit = planHook(shell, true);
  if (edit.before === undefined) {
    const file = realPath(edit.path);
    changeTraces(home, ({ madeForHook }) => madeForHook[shell] = [file, ...missingFolders(file)]);
  }
  applyEdits([edit]);
}

/** Takes our line out. A file or folder that was made for it goes too, unless the user has put something in it. */
export function uninstallHook(home: string, shell: Shell): void {
  applyEdits([planHook(shell, false)]);
  const made = readTraces(home).madeForHook[shell];
  if (!made) return;
  removeIfEmpty(made);
  changeTraces(home, ({ madeForHook }) => delete madeForHook[shell]);
}
