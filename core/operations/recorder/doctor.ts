/** What can be read on this desktop, and why not. These block the thread while they ask. */

import { attempt } from "../../ports/attempt.ts";
import type { Context } from "../../context.ts";
import { messageOf, UserError } from "../../base/errors.ts";
import type { Check, Observer, RunningApp } from "../../ports/platform.ts";
import { askRecorder } from "../../app/control.ts";
import { compileRules, type RuleSet } from "../../privacy/rules/mod.ts";
import { readSettings } from "../../settings/file.ts";
import type { Settings } from "../../settings/schema.ts";
import type { DoctorAnswer, ListedProblem, Status } from "../../app/answers.ts";
import { judgeApp } from "./app_verdicts.ts";
import { status } from "./status.ts";

const CHECK_NAMES: Partial<Record<ListedProblem["id"], string>> = { noSites: "websites", damage: "history" };

/** The apps that have a window, and the kind of session. Both are empty where there is no desktop to ask. */
export async function runningApps(
  context: Context,
  examine?: Parameters<Observer["apps"]>[0],
): Promise<{ session: string | null; apps: RunningApp[] }> {
  try {
    const observer = await (await context.platform()).openObserver();
    const found = { session: observer.access().session, apps: attempt(() => observer.apps(examine)) ?? [] };
    observer.close();
    return found;
  } catch {
    // The platform's own checks say what is missing.
    return { session: null, apps: [] };
  }
}

/** A check that passes with what `probe` returns, and fails with the message of the UserError it throws. */
export async function checkThat(name: string, probe: () => string | Promise<string>): Promise<Check> {
  try {
    return { name, ok: true, detail: await probe() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { name, ok: false, detail: messageOf(error) };
  }
}

/** A check of the recorder, and a failed one for each problem that leaves it recording. */
function problemChecks({ summary, problems }: Status): Check[] {
  const halt = problems.find(({ stopsRecording }) => stopsRecording);
  const others = problems.filter(({ stopsRecording }) => !stopsRecording);
  // It is no fault that the user has turned recording off.
  const recorder = halt && halt.id !== "off"
    ? { ok: false, detail: halt.cause, remedy: halt.remedy }
    : { ok: true, detail: summary };
  return [
    { name: "recorder", ...recorder },
    ...others.map(({ id, cause, remedy }) => ({ name: CHECK_NAMES[id] ?? id, ok: false, detail: cause, remedy })),
  ];
}

export async function examine(context: Context): Promise<DoctorAnswer> {
  let settings: Settings | undefined;
  let rules: RuleSet | undefined;
  const checks = [
    ...problemChecks(await status(context, {})),
    await checkThat("settings", () => {
      settings = readSettings(context.home);
      rules = compileRules(settings.rules);
      return "config.json and its rules are valid";
    }),
    ...await (await context.platform()).diagnose({ thorough: false }),
  ];
  const { session, apps } = await runningApps(context, (app) => rules !== undefined && !rules.blocksWindow(app));
  const seen = (await askRecorder(context.home, "status"))?.report?.seen ?? [];
  const judged = apps.map((running) =>
    judgeApp(running, seen.find(({ id }) => id === running.app.id)?.content, rules, settings)
  );
  return { untrusted: true, session, checks, apps: judged };
}
