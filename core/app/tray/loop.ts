import { messageOf, UserError } from "../../base/errors.ts";
import { selfCommand, spawnSelf } from "../../base/install.ts";
import type { Tray } from "../../ports/platform.ts";
import { problemsOf, type Report } from "../report.ts";
import { summarise } from "../wording.ts";
import { sleep } from "../../base/sleep.ts";
import { type LastVisit, QUIT, trayView } from "./menu.ts";

/** A native loop that blocks gives way this often, so that news from the worker is heard. */
const WAKE_MS = 500;
const RECENT_APPS = 5;
/** The commands whose answer the user should see, since nothing else shows that they worked. */
const ANSWERED = ["clear", "delete", "rules", "enable-accessibility"];

/** Runs a command in a process of its own, which keeps the tray's small, and shows what it has to say. */
async function run(tray: Tray, command: string[]): Promise<void> {
  const child = spawnSelf(selfCommand("cli", ...command), { stdin: "null", stdout: "piped", stderr: "piped" });
  const { success, stdout, stderr } = await child.output();
  const said = new TextDecoder().decode(success ? stdout : stderr).trim().split("\n").at(-1)!;
  if (!success) throw new UserError(said);
  if (ANSWERED.includes(command[0]!)) tray.notify("daybook", said);
}

/** What is worth a notification: trouble, and with no icon to be seen also that recording has begun. */
function announce(tray: Tray, report: Report, before: Report["state"] | undefined): void {
  const { state, problem } = report;
  if (state === before) return;
  if (problem) {
    tray.notify(summarise({ ...report, problems: problemsOf(report) }), `${problem.cause} ${problem.remedy}`);
  } else if (state === "recording" && !tray.hosted()) {
    tray.notify("daybook has started recording", "This desktop shows no tray icon. `daybook pause` pauses it.");
  }
}

/** A function that shows each report that it is given. `first` says that the app has just been started. */
export function presenter(tray: Tray, first: boolean): (report: Report) => void {
  let shown: Report | undefined;
  let view = "";
  let recent: LastVisit[] = [];
  return (report) => {
    const { app, visit } = report;
    if (app && visit) {
      recent = [{ app, visit }, ...recent.filter((last) => last.app.id !== app.id)].slice(0, RECENT_APPS);
    }
    const next = trayView(report, recent);
    if (view !== (view = JSON.stringify(next))) tray.show(next);
    if (shown || first || report.problem) announce(tray, report, shown?.state);
    shown = report;
  };
}

/** Carries out what is chosen, until that is "Quit". */
export async function runMenuLoop(tray: Tray): Promise<void> {
  for (;;) {
    for (const id of await tray.wait(WAKE_MS)) {
      if (id === QUIT) return;
      run(tray, id === "open" ? [id] : JSON.parse(id))
        .catch((error) => tray.notify("daybook could not do that", messageOf(error)));
    }
    await sleep(0);
  }
}
