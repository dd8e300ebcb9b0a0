/**
 * Loads SQLite3 Multiple Ciphers, the native part of better-sqlite3-multiple-ciphers. The package's own thin wrapper
 * needs `require`, which would cost every process megabytes, so its native class is used as that wrapper uses it. That
 * is why deno.json names one exact version.
 */

import { fileURLToPath } from "node:url";
// Importing something from the package is what makes Deno fetch it.
import manifest from "better-sqlite3-multiple-ciphers/package.json" with { type: "json" };
import { messageOf, UserError } from "./errors.ts";
import { bundledPath } from "./install.ts";

export interface NativeStatement {
  get(...values: unknown[]): unknown;
  all(...values: unknown[]): unknown[];
  iterate(...values: unknown[]): IterableIterator<unknown>;
  run(...values: unknown[]): { lastInsertRowid: number };
}

export interface NativeDatabase {
  readonly inTransaction: boolean;
  prepare(sql: string, owner: object, pragmaMode: false, explainMode: false): NativeStatement;
  exec(sql: string): void;
  unsafeMode(on: boolean): void;
  close(): void;
}

interface Addon {
  initialize(...factories: unknown[]): void;
  Database: new (...settings: unknown[]) => NativeDatabase;
}

/** `code` is SQLite's name for the fault, such as SQLITE_BUSY. */
export class SqliteError extends Error {
  constructor(message: string, readonly code: string) {
    super(message);
  }
}

type Target = Pick<typeof Deno.build, "os" | "arch">;

const targetName = ({ os, arch }: Target): string =>
  `${os === "windows" ? "win32" : os}-${arch === "aarch64" ? "arm64" : "x64"}`;

/** What the library is called beside a bundle. */
export const addonName = (target: Target = Deno.build): string => `sqlite-${targetName(target)}.node`;

/** Where the library lies in the package. Only a checkout can ask. */
export function addonSource(target: Target = Deno.build): string {
  const folder = import.meta.resolve(`${manifest.name}/package.json`);
  return fileURLToPath(new URL(`prebuilds/${targetName(target)}.node`, folder));
}

function rowMaker(...columns: string[]): (...values: unknown[]) => object {
  return (...values) => {
    const row: Record<string, unknown> = {};
    for (let at = 0; at < columns.length; at++) row[columns[at]!] = values[at];
    return row;
  };
}

function load(): Addon {
  const module = { exports: {} as Addon };
  try {
    globalThis.process.dlopen(module, bundledPath(addonName()) ?? addonSource());
  } catch (error) {
    throw new UserError(`daybook's SQLite library cannot be loaded: ${messageOf(error)}. Install daybook again.`);
  }
  const makeArray = (...values: unknown[]): unknown[] => values;
  const append = (array: unknown[], ...values: unknown[]): number => array.push(...values);
  module.exports.initialize(SqliteError, makeArray, append, rowMaker, (value: unknown) => ({ value, done: false }));
  return module.exports;
}

let addon: Addon | undefined;

/** Opens the file at `path`, which must exist, or ":memory:". */
export function openNative(path: string, busyMs: number): NativeDatabase {
  addon ??= load();
  const readOnly = false;
  const mustExist = true;
  return new addon.Database(path, path, path === ":memory:", readOnly, mustExist, busyMs, null, null);
}
