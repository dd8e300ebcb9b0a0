/** What `read` returns, or undefined if the file it needs does not exist. */
export function ifExists<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}

/** The file as UTF-8 without its byte order mark, or undefined if it does not exist. */
export function readText(path: string): string | undefined {
  return ifExists(() => new TextDecoder().decode(Deno.readFileSync(path)));
}

/** A value that changes whenever the file does. */
export function fileStamp(path: string): string {
  const info = ifExists(() => Deno.statSync(path));
  return info ? `${info.ino}:${info.size}:${info.mtime?.getTime()}:${info.ctime?.getTime()}` : "none";
}

/** What tells the file at `path` from another that takes its place, or undefined if there is none. */
export function fileIdentity(path: string): number | undefined {
  return ifExists(() => Deno.statSync(path).ino ?? 0);
}

/** The longest socket path that every system takes, less room for the names that are added to a folder's. */
const MAX_RUNTIME_PATH = 60;

/** Makes a new folder for a socket or a pipe, which only this user can enter. */
export function makeRuntimeFolder(): string {
  const dir = [Deno.env.get("XDG_RUNTIME_DIR"), Deno.env.get("TMPDIR")]
    .find((folder) => folder && folder.length < MAX_RUNTIME_PATH && ifExists(() => Deno.statSync(folder)));
  return Deno.makeTempDirSync({ dir: dir ?? "/tmp", prefix: "daybook-" });
}

/** Whether the system threw `error` for lack of room on a disk or in a quota. */
export function isDiskFull(error: unknown): boolean {
  // Windows words its errors in the user's language, so there they are told by their numbers.
  const full = Deno.build.os === "windows" ? /os error (39|112)\b/ : /No space left|quota exceeded/i;
  return error instanceof Error && full.test(error.message);
}

/** Writes the whole of `content`, which one write may not. */
export function writeAll(to: Pick<Deno.FsFile, "writeSync">, content: string | Uint8Array): void {
  const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
  for (let done = 0; done < bytes.length;) done += to.writeSync(bytes.subarray(done));
}

/** Replaces the file in one step, so that a reader or a crash sees the old content or the new. */
export function replaceFile(path: string, content: string | Uint8Array, mode = 0o600): void {
  const draft = `${path}.${Deno.pid}.tmp`;
  try {
    using file = Deno.openSync(draft, { write: true, create: true, truncate: true, mode });
    writeAll(file, content);
    file.syncDataSync();
  } catch (error) {
    ifExists(() => Deno.removeSync(draft));
    throw error;
  }
  Deno.renameSync(draft, path);
}
