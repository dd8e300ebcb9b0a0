/** Building from the source, for a package or on demand in a checkout. */

import { basename, dirname, join } from "node:path";
import { UserError } from "../base/errors.ts";
import { ifExists } from "../base/files.ts";
import { BUNDLE, installPath, isCheckout, openBundleLock, PROGRAMS, selfCommand, useBundle } from "../base/install.ts";
import { addonName, addonSource } from "../base/sqlite_addon.ts";

const SOURCES = ["main.ts", "deno.lock", "core", "ffi"];
/** A bundle is kept this long after it was built, since another start may be building it or about to use it. */
const KEEP_MS = 3_600_000;

/** `path` if it is a file, and otherwise the files under it at any depth, in order. */
export function filesUnder(path: string): string[] {
  if (Deno.statSync(path).isFile) return [path];
  return [...Deno.readDirSync(path)].flatMap(({ name }) => filesUnder(join(path, name))).sort();
}

/** When the newest file at or under `paths` was changed, or 0 if there is none. */
export function lastChange(...paths: string[]): number {
  const changed = (file: string): number => ifExists(() => Deno.statSync(file).mtime?.getTime()) ?? 0;
  return Math.max(0, ...paths.flatMap((path) => ifExists(() => filesUnder(path)) ?? []).map(changed));
}

/** Runs `deno bundle`, and returns what it prints. */
export async function runBundler(...args: string[]): Promise<Uint8Array> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["bundle", "--quiet", "--config", installPath("deno.json"), ...args],
    cwd: installPath(""),
  }).output();
  if (!success) throw new UserError(`daybook could not be built: ${new TextDecoder().decode(stderr)}`);
  return stdout;
}

/**
 * Bundles `programs` into `folder`, each split at its dynamic imports. They share no files, or what one library needs,
 * such as node:module, would take memory in all of them. Minifying would break `using`.
 */
export async function bundlePrograms(folder: string, programs: string[] = Object.values(PROGRAMS)): Promise<void> {
  for (const name of programs) {
    await runBundler("--code-splitting", "--outdir", dirname(join(folder, name)), installPath(`${name}.ts`));
  }
  Deno.copyFileSync(addonSource(), join(folder, addonName()));
}

function isInUse(folder: string): boolean {
  using lock = openBundleLock(folder);
  return lock !== undefined && !lock.tryLockSync(true);
}

function removeOldBundles(newest: string): void {
  for (const { name } of Deno.readDirSync(dirname(newest))) {
    const folder = join(dirname(newest), name);
    const old = name.startsWith(`${basename(BUNDLE)}-`) && folder !== newest &&
      lastChange(folder) < Date.now() - KEEP_MS;
    if (old && !isInUse(folder)) Deno.removeSync(folder, { recursive: true });
  }
}

/** In a checkout, has the processes that run all day start from a bundle, in which they take a quarter less memory. */
export async function preferBundle(): Promise<void> {
  if (!isCheckout()) return;
  // Two systems may share a checkout, and a bundle holds the SQLite library of one.
  const folder = installPath(`${BUNDLE}-${lastChange(...SOURCES.map(installPath))}-${Deno.build.target}`);
  const draft = `${folder}-${Deno.pid}`;
  try {
    if (!lastChange(folder)) {
      await bundlePrograms(draft, [PROGRAMS.main, PROGRAMS.supervisor, PROGRAMS.encoder]);
      Deno.renameSync(draft, folder);
      removeOldBundles(folder);
    }
  } catch {
    // Another start built it first, or the checkout is read-only or on a full disk and runs from its source.
    await Deno.remove(draft, { recursive: true }).catch(() => {});
  }
  if (lastChange(folder)) useBundle(folder);
}

/**
 * Runs the two lasting programs without arguments, so that they end at once. The process in which Deno first parses a
 * program keeps megabytes from doing so, and this way it is not one that stays all day.
 */
export async function warmUp(): Promise<void> {
  const commands = [selfCommand("supervisor"), selfCommand("main")];
  await Promise.all(commands.map(([program, ...args]) => new Deno.Command(program, { args }).output()));
}
