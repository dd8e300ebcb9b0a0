/**
 * The app that holds daybook's permissions. macOS gives them to the app that is responsible for a process, expects
 * that to be a signed Mach-O in a bundle, and in some versions does not list anything else. So every kind of install
 * keeps a copy of its Deno in a bundle, and a command that needs a permission becomes that copy before it begins.
 */

import { dirname, join } from "node:path";
import { messageOf } from "../../../core/base/errors.ts";
import { ifExists, readText } from "../../../core/base/files.ts";
import { userHome } from "../../../core/base/home.ts";
import { selfCommand } from "../../../core/base/install.ts";
import { replaceAsResponsible } from "../native/spawn.ts";
import type { NativeSystem } from "../native/system.ts";
import { executableIn, infoPlist, writeBundle } from "./bundle.ts";

export const RECORDER_APP = { id: "local.daybook.recorder", name: "daybook recorder" };
/** Children inherit this variable, just as they inherit the app that is responsible for them. */
const AS_APP = "DAYBOOK_RUNS_AS_APP";
/** The commands that read the screen or ask for leave to. The viewer can turn screenshots on. */
const NEED_PERMISSION = ["start", "open", "now", "doctor", "running-apps", "enable-accessibility", "accessibility"];
const SIGNING_MS = 60_000;

/** Where the bundle is. It is outside the data folder, since one serves them all. */
export function recorderAppPath(): string {
  return join(userHome(), "Library/Application Support", RECORDER_APP.id, `${RECORDER_APP.name}.app`);
}

/** Whether macOS holds the bundle responsible for this process. */
export function runsAsApp(): boolean {
  return Deno.env.has(AS_APP);
}

/**
 * Makes the bundle if it is missing or holds another Deno, and returns its executable. Signing it afresh makes macOS
 * forget its permissions, so it has Deno's version and not daybook's.
 */
function provideApp(system: NativeSystem): string {
  const app = recorderAppPath();
  const arch = Deno.build.arch === "aarch64" ? "arm64" : "x86_64";
  const plist = infoPlist({ ...RECORDER_APP, version: Deno.version.deno, arch });
  const isCurrent = (): boolean => readText(join(app, "Contents/Info.plist")) === plist;
  if (isCurrent()) return executableIn(app);

  Deno.mkdirSync(dirname(app), { recursive: true });
  const work = Deno.makeTempDirSync({ dir: dirname(app) });
  try {
    const draft = join(work, "draft.app");
    writeBundle(draft, plist);
    Deno.copyFileSync(Deno.execPath(), executableIn(draft));
    // A package manager's Deno may be read-only, and signing writes to it.
    Deno.chmodSync(executableIn(draft), 0o755);
    // Deno's own signature does not cover the bundle, and names Deno. "-" signs without a certificate.
    if (!system.run("/usr/bin/codesign", ["--force", "--sign", "-", draft], SIGNING_MS)) {
      throw new Error("codesign did not sign it.");
    }
    // Another command may have made it meanwhile.
    if (isCurrent()) return executableIn(app);
    ifExists(() => Deno.renameSync(app, join(work, "old.app")));
    Deno.renameSync(draft, app);
    return executableIn(app);
  } finally {
    Deno.removeSync(work, { recursive: true });
  }
}

function warn(error: unknown): void {
  console.error(
    `Warning: daybook cannot run as ${recorderAppPath()}, and will not have its permissions. ${messageOf(error)}`,
  );
}

/** The same command of Deno's, run by the bundle's copy if that can be had. */
export function throughApp(system: NativeSystem, argv: string[]): string[] {
  try {
    return argv.with(0, provideApp(system));
  } catch (error) {
    warn(error);
    return argv;
  }
}

/** If `daybook ...args` needs a permission, this process becomes the app and runs it again. Otherwise this returns. */
export function becomeAppFor(system: NativeSystem, args: string[]): void {
  const [command = "", ...rest] = args.filter((arg) => !arg.startsWith("-"));
  const setsScreenshots = command === "config" && rest.length > 1 && rest[0]!.startsWith("screenshots");
  if (runsAsApp() || !(NEED_PERMISSION.includes(command) || setsScreenshots)) return;
  try {
    const argv = selfCommand("cli", ...args).with(0, provideApp(system));
    replaceAsResponsible(system, argv, { ...Deno.env.toObject(), [AS_APP]: "1" });
  } catch (error) {
    warn(error);
  }
}
