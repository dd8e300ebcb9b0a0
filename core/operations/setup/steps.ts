/** The steps of the first run. Each is a view of an operation that also has a command of its own. */

import { existsSync } from "node:fs";
import { sep } from "node:path";
import { type Grant, grantOf } from "../../agents/grants.ts";
import { type AgentName, installState } from "../../agents/install/mod.ts";
import { TARGETS } from "../../agents/install/targets.ts";
import { KEEP_KEY } from "../../app/wording.ts";
import { UserError } from "../../base/errors.ts";
import { userHome } from "../../base/home.ts";
import { findProgram } from "../../base/programs.ts";
import type { Context } from "../../context.ts";
import { EDITORS, hasExtension } from "../../integrations/editor_extension.ts";
import { hookLines, type Shell, SHELLS, startupFile } from "../../integrations/shell_hook.ts";
import { install, renderInstalled, uninstall } from "../agent_install.ts";
import { setExtension } from "../integrations/editor.ts";
import { programOf, setHook, stateOf } from "../integrations/hook.ts";
import { markKeySaved, showKey } from "../key.ts";
import { accessibility, autostart, desktopSetup, enableAccessibility } from "../recorder/desktop.ts";

/** How a step stands on this machine. */
export interface StepState {
  /** It would help here. */
  suits: boolean;
  done: boolean;
  /** There is something of daybook's doing to take away. */
  removable: boolean;
  /** What the user should know of it as it stands, such as why it cannot be removed. */
  note?: string;
}

/** How much history an agent may read. Null is all of it. */
export type Limits = { [Key in "lookBack" | "apps"]?: Grant[Key] | null };

export interface Step {
  /** The command that does the same, and after a colon what it is done for, as in "hook:bash". */
  id: string;
  title: string;
  why: string;
  changes: string;
  /** What a view must ask beyond yes or no: an agent's limits, or whether the key may be shown just now. */
  asks?: "limits" | "reveal";
  /** It changes nothing. */
  look(): Promise<StepState>;
  apply(limits: Limits): Promise<{ message?: string; key?: string } | void>;
  /** Returns the reason if it leaves the step done. The recovery key has nothing to undo. */
  undo?(): Promise<string | void>;
}

/** A path as users write it. */
function short(path: string): string {
  return path.startsWith(userHome() + sep) ? `~${path.slice(userHome().length)}` : path;
}

function accessibilityStep(context: Context): Step {
  return {
    id: "accessibility",
    title: "Accessibility",
    why: "It is how daybook reads the text of a window. Nothing is recorded without it.",
    changes: Deno.build.os === "darwin"
      ? "Opens the system's prompt for the permission."
      : "Turns on the desktop's accessibility switch. No screen reader is started.",
    async look() {
      const { on, ours } = await accessibility(context, {});
      const note = on && !ours ? "It was not daybook that turned it on, so it stays on." : undefined;
      return { suits: on !== undefined, done: on === true, removable: ours, note };
    },
    apply: () => enableAccessibility(context, {}),
    undo: async () => (await accessibility(context, { undo: true })).reason,
  };
}

async function desktopStep(context: Context, inDesktop: boolean): Promise<Step> {
  const platform = await context.platform();
  const parts = (await platform.desktopParts?.())?.parts ?? [];
  return {
    id: "desktop",
    title: "Desktop helper",
    why: parts.length > 1
      ? "This desktop hides some windows from daybook without it."
      : "It lets you open daybook from the desktop's menu.",
    changes: parts.length ? `Adds ${parts.join(", and ")}.` : "This system needs nothing added.",
    async look() {
      const { missing, advice, loginNeeded } = await desktopSetup(context, {});
      return {
        suits: inDesktop && parts.length > 0,
        done: parts.length > 0 && !missing.length && (!advice || loginNeeded),
        removable: (await platform.desktopParts?.())?.removable ?? false,
        note: missing.length ? undefined : advice,
      };
    },
    apply: async () => ({ message: (await desktopSetup(context, { installed: true })).advice }),
    async undo() {
      await desktopSetup(context, { installed: false });
    },
  };
}

function hookStep(context: Context, shell: Shell): Step {
  const file = startupFile(shell);
  return {
    id: `hook:${shell}`,
    title: `Shell hook for ${shell === "powershell" ? "PowerShell" : shell}`,
    why: "It records each command with its folder and exit code, so that you can ask what failed.",
    changes: `Adds two lines to ${short(file)}.`,
    look() {
      const { installed, login } = stateOf(shell);
      const { ours, byHand } = hookLines(shell);
      return Promise.resolve({
        suits: findProgram(programOf(shell)) !== undefined && (login || existsSync(file)),
        done: installed,
        removable: ours,
        note: byHand ? `A line of your own in ${short(file)} loads it.` : undefined,
      });
    },
    async apply() {
      await setHook(context, { shell, installed: true });
      return { message: "It works in each shell that you open from now on." };
    },
    async undo() {
      await setHook(context, { shell, installed: false });
    },
  };
}

function editorStep(context: Context, command: string, name: string): Step {
  return {
    id: `editor:${command}`,
    title: `Extension for ${name}`,
    why: "It records the lines that the editor shows, what you type and select, its problems, and its terminal.",
    changes: `Installs daybook's extension in ${name}.`,
    async look() {
      const installed = await hasExtension(command);
      return { suits: installed !== undefined, done: installed === true, removable: installed === true };
    },
    async apply() {
      await setExtension(context, { command, installed: true });
      return { message: "A window that is open may need reloading." };
    },
    async undo() {
      await setExtension(context, { command, installed: false });
    },
  };
}

function agentStep(context: Context, name: AgentName): Step {
  const { label, folder, settings } = TARGETS[name]();
  return {
    id: `agents:${name}`,
    title: `Connect ${label}`,
    why: "It can then look up what you saw and did, as far back as you allow. What it reads goes to its provider.",
    changes: `Adds daybook to ${short(settings)} and to ${label}'s instructions.`,
    asks: "limits",
    look() {
      const { edited, registered } = installState(context.home, name);
      const done = registered && grantOf(context.home, name).scopes.includes("activity.read");
      return Promise.resolve({
        suits: findProgram(name) !== undefined || [folder, settings].some(existsSync),
        done,
        removable: edited,
        note: done && !edited ? `An entry of your own in ${short(settings)} connects it.` : undefined,
      });
    },
    async apply(limits) {
      if (limits.lookBack === undefined) {
        throw new UserError(`Say how far back ${label} may read, as with --look-back 7d or --look-back all.`);
      }
      return { message: renderInstalled(await install(context, { name, ...limits })) };
    },
    async undo() {
      await uninstall(context, { name });
    },
  };
}

function autostartStep(context: Context, inDesktop: boolean): Step {
  return {
    id: "autostart",
    title: "Start at login",
    why: "Without it, recording ends when you log out, until you start daybook again.",
    changes: "Adds daybook to the programs that start when you log in.",
    async look() {
      const { on } = await autostart(context, {});
      return { suits: inDesktop, done: on, removable: on };
    },
    async apply() {
      await autostart(context, { on: true });
    },
    async undo() {
      await autostart(context, { on: false });
    },
  };
}

function keyStep(context: Context): Step {
  return {
    id: "key",
    title: "Recovery key",
    why: "Your history is encrypted. If this computer's copy of the key is lost, only a saved one opens it.",
    changes: "Shows the key, for you to save somewhere else.",
    asks: "reveal",
    look: async () => ({ suits: true, done: (await context.keys()).isSaved() === true, removable: false }),
    async apply() {
      const { key } = await showKey(context, {});
      await markKeySaved(context, {});
      return { key, message: KEEP_KEY };
    },
  };
}

/** Every step, in the order in which they are offered. */
export async function allSteps(context: Context): Promise<Step[]> {
  const inDesktop = (await context.platform()).inDesktop?.() ?? true;
  return [
    accessibilityStep(context),
    await desktopStep(context, inDesktop),
    ...SHELLS.map((shell) => hookStep(context, shell)),
    ...Object.entries(EDITORS).map(([command, name]) => editorStep(context, command, name)),
    ...(Object.keys(TARGETS) as AgentName[]).map((name) => agentStep(context, name)),
    autostartStep(context, inDesktop),
    keyStep(context),
  ];
}
