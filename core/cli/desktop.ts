import { Argument, type Command } from "commander";
import type { DesktopSetup } from "../ports/platform.ts";
import { renderChecks, renderDoctor, renderNow } from "../operations/text/desktop.ts";
import { confirmOrStop, define, print, type Register } from "./command.ts";

function renderSetup({ missing, advice }: DesktopSetup): string {
  if (missing.length) return `\`daybook desktop install\` adds ${missing.join(", and ")}.`;
  return advice ? `It is installed. ${advice}` : "This desktop has all that daybook needs, and it works at once.";
}

export const register: Register = (program, context) => {
  define(program, "now", "show the front app, title and focused control; stores nothing", "now --json")
    .action(async (_: unknown, command: Command) => {
      print(command, await (await import("../app/now.ts")).readNow(context), renderNow);
    });

  define(program, "doctor", "say what can be read on this desktop, why not, and the fix", "doctor --self-test")
    .option("--self-test", "record a window of daybook's own, and print a report fit for a bug report")
    .action(async (options: { selfTest?: boolean }, command: Command) => {
      if (!options.selfTest) {
        return print(command, await (await import("../operations/recorder/doctor.ts")).examine(context), renderDoctor);
      }
      const report = await (await import("../operations/recorder/self_check.ts")).selfTest(context);
      print(command, report, ({ system, checks }) => `${system}\n${renderChecks(checks)}`);
      if (!report.ok) Deno.exitCode = 1;
    });

  define(
    program,
    "enable-accessibility",
    "turn on the accessibility bus, or open the system's prompt",
    "enable-accessibility",
  )
    .action(async (_: unknown, command: Command) => {
      const { turnOn } = await import("../operations/recorder/accessibility.ts");
      print(command, { message: await turnOn(context) }, ({ message }) => message);
    });

  program.command("accessibility", { hidden: true }).option("--json").option("--undo")
    .action(async ({ undo }: { undo?: boolean }, command: Command) => {
      const { readState, turnBack } = await import("../operations/recorder/accessibility.ts");
      print(command, await (undo ? turnBack : readState)(context), JSON.stringify);
    });

  define(program, "autostart", "start daybook at login, or say whether it does", "autostart on")
    .addArgument(new Argument("[state]").choices(["on", "off"]))
    .action(async (state: string | undefined, _: unknown, command: Command) => {
      const answer = await (await import("../operations/recorder/desktop.ts")).autostart(context, {
        on: state ? state === "on" : undefined,
      });
      print(command, answer, ({ on }) => on ? "daybook starts at login." : "daybook does not start at login.");
    });

  const setUp = async (installed?: boolean): Promise<DesktopSetup> =>
    (await import("../operations/recorder/desktop.ts")).desktopSetup(context, { installed });
  const desktop = define(program, "desktop", "say what daybook can add to this desktop", "desktop install")
    .action(async (_: unknown, command: Command) => print(command, await setUp(), renderSetup));

  define(
    desktop,
    "install",
    "add a menu entry, and what GNOME or KDE needs to show every window",
    "desktop install --yes",
  )
    .option("--yes", "do not ask")
    .action(async (_: unknown, command: Command) => {
      const { missing } = await setUp();
      if (missing.length) confirmOrStop(command, `This adds ${missing.join(", and ")}.`);
      print(command, await setUp(true), renderSetup);
    });

  define(desktop, "uninstall", "remove all that `desktop install` added", "desktop uninstall")
    .option("--yes", "accepted for symmetry: nothing is asked")
    .action(async (_: unknown, command: Command) => {
      print(command, await setUp(false), () => "What daybook had added to this desktop is removed.");
    });

  program.command("running-apps", { hidden: true }).option("--json").action(async (_: unknown, command: Command) => {
    print(
      command,
      (await (await import("../operations/recorder/doctor.ts")).runningApps(context)).apps,
      JSON.stringify,
    );
  });

  program.command("test-window", { hidden: true }).action(async () => {
    await (await context.platform()).showTestWindow((await import("../operations/recorder/self_check.ts")).TEST_WINDOW);
  });
};
