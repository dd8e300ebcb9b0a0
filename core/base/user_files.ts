/** Changing files that belong to the user: links are followed, modes kept, and a failure undoes the rest. */

import { dirname, resolve } from "node:path";
import { messageOf, UserError } from "./errors.ts";
import { ifExists, replaceFile } from "./files.ts";

const BOM = "\ufeff";
const OWNER_WRITES = 0o200;
const PERMISSIONS = 0o7777;

/** A file that does not exist has no text. */
export interface FileEdit {
  path: string;
  before?: string;
  after?: string;
}

/** Where `path` leads, even if nothing is there yet. */
export function realPath(path: string): string {
  const real = ifExists(() => Deno.realPathSync(path));
  if (real !== undefined || !ifExists(() => Deno.lstatSync(path))) return real ?? path;
  return realPath(resolve(Deno.realPathSync(dirname(path)), Deno.readLinkSync(path)));
}

function unchangeable(path: string, error: unknown): UserError {
  const advice = "Correct that and try again; no file was changed.";
  return new UserError(`${path} cannot be changed: ${messageOf(error)}. ${advice}`);
}

/** The edit that `change` makes of the file's text, which it is given without a byte order mark. */
export function planEdit(path: string, change: (text: string | undefined) => string | undefined): FileEdit {
  try {
    const before = ifExists(() =>
      new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Deno.readFileSync(path))
    );
    const mark = before?.startsWith(BOM) ? BOM : "";
    const changed = change(before?.slice(mark.length));
    const after = changed === undefined ? undefined : mark + changed;
    if (before !== undefined && after !== before && !((Deno.statSync(path).mode ?? OWNER_WRITES) & OWNER_WRITES)) {
      throw new Error("it is read-only");
    }
    return { path, before, after };
  } catch (error) {
    throw unchangeable(path, error);
  }
}

/** The folders that would have to be made for `path`, deepest first. */
export function missingFolders(path: string): string[] {
  const folder = dirname(path);
  return ifExists(() => Deno.lstatSync(folder)) ? [] : [folder, ...missingFolders(folder)];
}

/** Removes each of these files and folders that is empty, what lies deepest first. */
export function removeIfEmpty(paths: string[]): void {
  for (const path of paths.toSorted((a, b) => b.length - a.length)) {
    const info = ifExists(() => Deno.lstatSync(path));
    const empty = info?.isDirectory ? ![...Deno.readDirSync(path)].length : info?.isFile && !info.size;
    if (empty) Deno.removeSync(path);
  }
}

function put(path: string, text: string | undefined): void {
  const real = realPath(path);
  if (text === undefined) return Deno.removeSync(real);
  const mode = ifExists(() => Deno.statSync(real).mode);
  Deno.mkdirSync(dirname(real), { recursive: true });
  replaceFile(real, text);
  if (mode && Deno.build.os !== "windows") Deno.chmodSync(real, mode & PERMISSIONS);
}

/** Makes all of the edits, or none. */
export function applyEdits(edits: FileEdit[]): void {
  const done: FileEdit[] = [];
  for (const edit of edits.filter(({ before, after }) => before !== after)) {
    try {
      put(edit.path, edit.after);
      done.push(edit);
    } catch (error) {
      for (const { path, before } of done) put(path, before);
      throw unchangeable(edit.path, error);
    }
  }
}
