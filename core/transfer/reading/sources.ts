/** The files that an import reads. */

import { join, relative } from "node:path";
import { messageOf, UserError } from "../../base/errors.ts";
import { ifExists } from "../../base/files.ts";
import { historyPath } from "../../store/mod.ts";

const CHUNK_BYTES = 256 * 1024;
const HISTORY_FILE = /\.(jsonl|ndjson|json)$/i;
/** What recorders keep beside their segments, and what macOS leaves in a copied folder. */
const NOT_HISTORY = /^(index\.jsonl|config\.json|\..*)$/i;

export interface InputFile {
  /** What a message calls it. */
  name: string;
  /** Absent for standard input. */
  path?: string;
  /** Zero if unknown, as for a pipe. */
  bytes: number;
  chunks(): Generator<Uint8Array>;
}

/**
 * Standard input for "-", the file at `path`, or the history files at any depth of the folder at `path`.
 * Of a data folder, only the database is read.
 */
export function findSources(path: string): InputFile[] {
  if (path === "-") return [{ name: "standard input", bytes: 0, chunks: () => chunksOf(Deno.stdin) }];
  const info = ifExists(() => Deno.statSync(path));
  if (!info) throw new UserError(`${path} does not exist. Name a JSONL file, a folder of them, or - for a pipe.`);
  if (!info.isDirectory) return [fileSource(path, path, info.size)];
  if (ifExists(() => Deno.statSync(historyPath(path)))) return findSources(historyPath(path));
  const sources = [...walk(path, new Set())].map(([file, bytes]) => fileSource(file, relative(path, file), bytes));
  if (!sources.length) throw new UserError(`${path} holds no .jsonl, .ndjson or .json file of history.`);
  return sources;
}

function* walk(folder: string, seen: Set<string>): Generator<[path: string, bytes: number]> {
  const real = Deno.realPathSync(folder);
  if (seen.has(real)) return;
  seen.add(real);
  for (const name of readable(folder, () => [...Deno.readDirSync(folder)]).map((entry) => entry.name).sort()) {
    if (NOT_HISTORY.test(name)) continue;
    const path = join(folder, name);
    const info = ifExists(() => Deno.statSync(path));
    if (info?.isDirectory) yield* walk(path, seen);
    else if (info?.isFile && HISTORY_FILE.test(name)) yield [path, info.size];
  }
}

function fileSource(path: string, name: string, bytes: number): InputFile {
  return {
    name,
    path,
    bytes,
    *chunks(): Generator<Uint8Array> {
      using file = readable(path, () => Deno.openSync(path));
      yield* chunksOf(file);
    },
  };
}

function readable<T>(path: string, open: () => T): T {
  try {
    return open();
  } catch (error) {
    throw new UserError(`${path} cannot be read, so nothing was imported: ${messageOf(error)}`);
  }
}

/** Every chunk but the last is full, so that the first one is enough to tell the format from. */
function* chunksOf(file: Pick<Deno.FsFile, "readSync">): Generator<Uint8Array> {
  for (let read: number | null = 0; read !== null;) {
    const chunk = new Uint8Array(CHUNK_BYTES);
    let size = 0;
    while (size < chunk.length && (read = file.readSync(chunk.subarray(size))) !== null) size += read;
    if (size) yield chunk.subarray(0, size);
  }
}
