/** Where this copy of daybook is, and how to run it again. */

import { join } from "node:path";
import { ifExists } from "./files.ts";
import { LOW_MEMORY_OPTIONS } from "./memory.ts";

/** daybook's programs, by their paths without the ending. */
export const PROGRAMS = {
  cli: "cli",
  main: "main",
  supervisor: "core/app/supervisor_main",
  encoder: "core/screenshots/encoder_main",
  importWorker: "core/transfer/worker_main",
} as const;

/** Bundled programs are in a folder whose path starts so. A package has just the one, and no source. */
export const BUNDLE = "dist/app";

const HERE = import.meta.dirname!;
const bundled = import.meta.url.endsWith(".js") ? HERE.match(/^.*[/\\]dist[/\\]app[^/\\]*/)![0] : undefined;
const ROOT = join(bundled ?? HERE, "..", "..");
/** Read once: after an upgrade has replaced the file, the system no longer gives this path. */
const DENO = Deno.execPath();
let bundle = bundled;

/** The path of a file in the checkout or package. */
export function installPath(name: string): string {
  return join(ROOT, name);
}

/** The path of a file beside the bundle that is running, or undefined if this runs from its source. */
export function bundledPath(name: string): string | undefined {
  return bundled && join(bundled, name);
}

/** The address of one of daybook's programs, for a worker of the program that is running. */
export function programUrl(program: keyof typeof PROGRAMS): URL {
  const path = bundledPath(`${PROGRAMS[program]}.js`) ?? installPath(`${PROGRAMS[program]}.ts`);
  return globalThis.process.getBuiltinModule("node:url").pathToFileURL(path);
}

/** The path of a file under assets/. */
export function assetPath(name: string): string {
  return installPath(`assets/${name}`);
}

/** Whether this copy is run from its source, and not from a package's bundle. */
export function isCheckout(): boolean {
  return bundled !== installPath(BUNDLE);
}

/** From now on, the supervisor and the tray process are started from the bundle in `folder`. */
export function useBundle(folder: string): void {
  bundle = folder;
}

/** Opens the file that stands for the bundle in `folder`. An app that runs from the bundle holds a shared lock on it. */
export function openBundleLock(folder: string): Deno.FsFile | undefined {
  return ifExists(() => Deno.openSync(join(folder, `${PROGRAMS.main}.js`)));
}

/** Keeps the bundle in use from being tidied away, until the result is disposed of. */
export function holdBundle(): Disposable | undefined {
  const lock = bundle && isCheckout() ? openBundleLock(bundle) : undefined;
  lock?.lockSync(false);
  return lock;
}

/** The argv that runs one of daybook's programs with `args`. In a checkout the command line runs from its source. */
export function selfCommand(program: keyof typeof PROGRAMS, ...args: string[]): [string, ...string[]] {
  const source = bundle && !(program === "cli" && isCheckout())
    ? ["--no-config", join(bundle, `${PROGRAMS[program]}.js`)]
    : ["--config", installPath("deno.json"), installPath(`${PROGRAMS[program]}.ts`)];
  const options = [
    "-A",
    "--quiet",
    `--env-file=${assetPath("deno.env")}`,
    ...program === "cli" ? [] : LOW_MEMORY_OPTIONS,
  ];
  return [DENO, "run", ...options, ...source, ...args];
}

/** Starts what `selfCommand` gave. That throws while an upgrade is replacing the files, or when memory has run out. */
export function spawnSelf([program, ...args]: [string, ...string[]], options: Deno.CommandOptions): Deno.ChildProcess {
  return new Deno.Command(program, { args, ...options }).spawn();
}

/** Starts `daybook ...args` on `home`, so that it outlives this process and holds none of its pipes. */
export function spawnDetached(home: string, args: string[], stdin: "null" | "piped" = "null"): Deno.ChildProcess {
  const child = spawnSelf(selfCommand("cli", ...args), {
    env: { DAYBOOK_HOME: home },
    stdin,
    stdout: "null",
    stderr: "null",
    detached: true,
  });
  child.unref();
  return child;
}
