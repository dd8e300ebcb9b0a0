/** Paths for the modules that a search loads, since loading node:path would be a tenth of its time. */

const WINDOWS = Deno.build.os === "windows";
/** An absolute POSIX path with no empty, `.` or `..` part. */
const NORMAL = /^(?:\/(?!\.\.?(?:\/|$))[^/]+)+$/;

/** The path of `names`, each inside the one before, in `folder`. */
export const inFolder = (folder: string, ...names: string[]): string => [folder, ...names].join(WINDOWS ? "\\" : "/");

/** `path` as node:path resolves it. */
export function absolute(path: string): string {
  return !WINDOWS && NORMAL.test(path) ? path : globalThis.process.getBuiltinModule("node:path").resolve(path);
}
