/** The operations on the desktop. Those that make native calls run in a child process, so no server waits on them. */

import * as z from "zod";
import type { Context } from "../../context.ts";
import { UserError } from "../../base/errors.ts";
import { selfCommand } from "../../base/install.ts";
import type { App } from "../../model.ts";
import { operation } from "../operation.ts";
import type { DesktopSetup, RunningApp } from "../../ports/platform.ts";
import { askChild } from "../child.ts";
import type { DoctorAnswer, NowAnswer } from "../../app/answers.ts";
import type { AccessibilityState } from "./accessibility.ts";
import { askRecorder } from "../../app/control.ts";

const NOW_MS = 8000;
const DOCTOR_MS = 30_000;

export const now = operation(z.object({}), async (context): Promise<NowAnswer> => {
  const answer = await askChild<NowAnswer>(context, ["now"], { timeoutMs: NOW_MS });
  if (!answer) return { untrusted: true, warning: "The desktop did not answer in time." };
  const { app, monitors } = answer;
  const granted = context.view?.apps?.map((name) => name.toLowerCase());
  if (!granted || !app || [app.id, app.name].some((name) => granted.includes(name.toLowerCase()))) return answer;
  return { untrusted: true, monitors, blockedBy: "this client's grant, which is limited to other apps" };
});

export const doctor = operation(z.object({}), async (context) => {
  const answer = await askChild<DoctorAnswer>(context, ["doctor"], { timeoutMs: DOCTOR_MS });
  if (!answer) throw new UserError("The checks did not finish. Run `daybook doctor --self-test` in a terminal.");
  return answer;
});

/** The apps that are running, or have been in front since the recorder started. */
export const knownApps = operation(
  z.object({}),
  async (context): Promise<{ apps: KnownApp[] }> => {
    const [running, recorder] = await Promise.all([
      askChild<RunningApp[]>(context, ["running-apps"], { timeoutMs: NOW_MS }),
      askRecorder(context.home, "status"),
    ]);
    const apps = new Map<string, KnownApp>();
    for (const { app, aliases, readable } of running ?? []) apps.set(app.id, { ...app, aliases, textless: !readable });
    for (const { content, ...seen } of recorder?.report?.seen ?? []) {
      const app = apps.get(seen.id) ?? { ...seen, textless: false };
      apps.set(seen.id, { ...app, textless: content ? content !== "read" : app.textless });
    }
    return { apps: [...apps.values()] };
  },
);

/** An app that is running or has been in front, and whether it is known to give no text. */
export interface KnownApp extends App {
  aliases: string[];
  textless: boolean;
}

async function askDesktop<Answer>(context: Context, ...args: string[]): Promise<Answer> {
  const answer = await askChild<Answer>(context, args, { timeoutMs: DOCTOR_MS });
  if (!answer) throw new UserError("The desktop did not answer. Run `daybook doctor`.");
  return answer;
}

export const enableAccessibility = operation(
  z.object({}),
  (context) => askDesktop<{ message: string }>(context, "enable-accessibility"),
);

/** Whether accessibility is on, after taking back `enableAccessibility` if `undo` is given. */
export const accessibility = operation(
  z.object({ undo: z.boolean().optional() }),
  (context, { undo }) => askDesktop<AccessibilityState>(context, "accessibility", ...undo ? ["--undo"] : []),
);

/** What the desktop lacks, after installing or uninstalling daybook's parts if `installed` is given. */
export const desktopSetup = operation(
  z.object({ installed: z.boolean().optional() }),
  async (context, { installed }): Promise<DesktopSetup> => {
    const change = installed === undefined ? undefined : installed ? "install" : "uninstall";
    const setup = await (await context.platform()).setUpDesktop?.(change);
    return setup ?? { missing: [], needed: false, loginNeeded: false };
  },
);

/** Whether daybook starts at login, after making it so if `on` is given. */
export const autostart = operation(z.object({ on: z.boolean().optional() }), async (context, { on }) => {
  const platform = await context.platform();
  if (on !== undefined) await platform.setAutostart(on ? selfCommand("cli", "start") : null);
  return { on: await platform.autostartEnabled() };
});
