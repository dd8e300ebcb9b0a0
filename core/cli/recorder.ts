import type { Command } from "commander";
import { messageOf } from "../base/errors.ts";
import { isCheckout, selfCommand } from "../base/install.ts";
import type { Context } from "../context.ts";
import { isAll } from "../devices/ids.ts";
import type { Status } from "../app/answers.ts";
import { advise, describeEncryption, summarise } from "../app/wording.ts";
import { canAsk, define, paint, print, type Register } from "./command.ts";
import { onAnyDevice, onOneDevice, runFor } from "./device_option.ts";

const COLOURS = {
  recording: "green",
  paused: "yellow",
  blocked: "yellow",
  failed: "red",
  off: "dim",
  stopped: "dim",
} as const;

const ACCESSIBILITY_OFFER = "Accessibility is switched off, so no text can be read. Turn it on now?";
const IN_A_CHECKOUT = "This runs until Ctrl+C. In another terminal in this folder, `npx deno task cli` is `daybook`.";

function headline(status: Status): string {
  return [paint(COLOURS[status.state], summarise(status)), ...advise(status)].join("\n  ");
}

/** Says which computer the state and the advice are about. */
function printSwitched(command: Command, status: Status): void {
  const { device } = command.opts();
  print(command, status, () => device ? `On ${device}: ${headline(status)}` : headline(status));
}

function renderStatus(status: Status): string {
  const { digests, screenshots } = status;
  const megabytes = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;
  const when = (iso?: string | null): string => iso ? new Date(iso).toLocaleString("sv-SE") : "never";
  const rows = {
    state: status.state,
    pid: status.pid,
    session: status.session,
    "last capture": when(status.lastCapture),
    size: `${megabytes(status.sizeBytes)} in ${status.home}`,
    encryption: describeEncryption(status),
    screenshots: `${screenshots.enabled ? "on" : "off"}${
      screenshots.sizeBytes ? `, ${megabytes(screenshots.sizeBytes)}` : ""
    }`,
    digests: digests.enabled ? `on, last written ${when(digests.lastSuccess)}` : "off",
    "digest error": digests.error,
  };
  const table = Object.entries(rows).filter(([, value]) => value).map(([name, value]) => `${name.padEnd(14)}${value}`);
  return [headline(status), "", ...table].join("\n");
}

/** The app starts whatever comes of the offer, and says so for as long as accessibility is off. */
async function offerAccessibility(context: Context): Promise<void> {
  const { readState, turnOn } = await import("../operations/recorder/accessibility.ts");
  if ((await readState(context)).on !== false || !confirm(ACCESSIBILITY_OFFER)) return;
  console.error("%s", await turnOn(context).catch(messageOf));
}

export const register: Register = (program, context) => {
  define(program, "start", "run the app in the foreground", "start --enable")
    .option("--enable", "turn recording on: this is your consent to it")
    .option("--no-tray", "run without a tray icon")
    .action(async (options: { enable?: boolean; tray: boolean; json?: boolean }, command: Command) => {
      const platform = await context.platform();
      await platform.prepare();
      // Recording does not depend on the desktop's parts, so a failure to update them is only reported.
      const setup = await platform.setUpDesktop?.("update").catch((error) => ({ advice: messageOf(error) }));
      if (setup?.advice) console.error("%s", setup.advice);
      if (options.enable) await (await import("../operations/recorder/switches.ts")).consent(context);
      await (await import("../app/tenancy.ts")).refuseIfRunning(context.home);
      if (options.enable && canAsk(command)) await offerAccessibility(context);
      if (isCheckout() && canAsk(command)) console.error(IN_A_CHECKOUT);
      const { preferBundle, warmUp } = await import("../app/bundle.ts");
      await preferBundle();
      await warmUp();
      const job = { home: context.home, tray: options.tray, json: Boolean(options.json) };
      await platform.replaceProcess?.(selfCommand("supervisor", JSON.stringify(job)));
      await (await import("../app/supervisor.ts")).supervise(job);
    });

  define(program, "stop", "end the app", "stop").option("--viewer", "also close the viewer").action(
    async (options: { viewer?: boolean }, command: Command) => {
      if (options.viewer) await (await import("../app/viewer/instance.ts")).stopViewer(context.home);
      const answer = await (await import("../operations/recorder/launch.ts")).stop(context, {});
      print(command, answer, ({ stopped }) => stopped ? "daybook has stopped." : "daybook was not running.");
    },
  );

  const plain = { enable: "turn recording on", disable: "turn recording off; history is kept", resume: "end a pause" };
  for (const name of ["enable", "disable", "resume"] as const) {
    onOneDevice(define(program, name, plain[name], name)).action(async (_: unknown, command: Command) => {
      printSwitched(command, await runFor(context, command)(name, {}));
    });
  }

  onOneDevice(define(program, "pause", "pause recording; a pause survives restarts", "pause --for 1h"))
    .option("--for <length>", "resume by itself after this long")
    .action(async (options: { for?: string }, command: Command) => {
      printSwitched(command, await runFor(context, command)("pause", { for: options.for }));
    });

  onAnyDevice(define(program, "status", "say what the recorder is doing", "status --json"))
    .action(async ({ device }: { device?: string }, command: Command) => {
      if (device === undefined) return print(command, await runFor(context, command)("status", {}), renderStatus);
      const { statusAcross } = await import("../operations/devices/history.ts");
      const { renderStatuses } = await import("../operations/text/devices.ts");
      const answer = await statusAcross(context, device);
      print(command, isAll(device) ? answer : answer.devices[0], () => renderStatuses(answer, renderStatus));
    });

  program.command("maintain", { hidden: true }).description("finish any erase and apply retention").action(async () => {
    await (await import("../operations/erase/upkeep.ts")).upkeep(context);
  });
};
