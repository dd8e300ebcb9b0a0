/**
 * All the keys of one user. Each is in the system's store or else in an owner-only file, `ID.key`. One that is in the
 * system's store has an empty file `ID.kept` instead, so that the folder lists them all.
 */

import { join } from "node:path";
import { messageOf, UserError } from "../base/errors.ts";
import { fileIdentity, ifExists, readText, replaceFile } from "../base/files.ts";
import { HOME_VARIABLE, makePrivateFolder } from "../base/home.ts";
import { type KeyStore, KeyStoreError } from "../ports/key_store.ts";
import type { KeyPlace } from "./note.ts";
import { formatRecoveryKey, isKeyId, type Key, keyId, parseRecoveryKey } from "./recovery_key.ts";

const APP_DATA: Partial<Record<typeof Deno.build.os, string>> = {
  darwin: "Library/Application Support",
  windows: "AppData/Local",
};

/** It depends on the home directory alone, since an MCP client passes on little else of the environment. */
export function keyFolder(userHome: string): string {
  return join(userHome, APP_DATA[Deno.build.os] ?? ".local/share", "daybook-keys");
}

export class Vault {
  /** A keyring that locks again does not stop a process that has its key. */
  readonly #fromStore = new Map<string, Key>();

  constructor(private readonly userHome?: string, readonly store?: KeyStore) {}

  get folder(): string {
    if (!this.userHome) throw new UserError(`${HOME_VARIABLE} is not set, so daybook has nowhere to keep its key.`);
    return keyFolder(this.userHome);
  }

  filePath(id: string): string {
    return join(this.folder, `${id}.key`);
  }

  placeOf(id: string): KeyPlace {
    return fileIdentity(this.filePath(id)) === undefined ? "keyring" : "file";
  }

  ids(): string[] {
    const names = ifExists(() => Array.from(Deno.readDirSync(this.folder), ({ name }) => name)) ?? [];
    return [...new Set(names.map((name) => name.replace(/\.\w+$/, "")))].filter(isKeyId);
  }

  readFile(id: string): Key | undefined {
    return parseRecoveryKey(this.#usingFolder(() => readText(this.filePath(id))) ?? "");
  }

  /** Throws a KeyStoreError if the system's store cannot tell. */
  readStore(id: string): Key | undefined {
    const key = this.#fromStore.get(id) ?? parseRecoveryKey(this.#reachStore().read(id) ?? "");
    if (key) this.#fromStore.set(id, key);
    return key;
  }

  /** Has `readStore` ask the system's store again. */
  forget(id: string): void {
    this.#fromStore.delete(id);
  }

  /** Returns once the key has been read back. */
  keepInFile(key: Key): void {
    const id = keyId(key);
    this.#writeFile(this.filePath(id), `${formatRecoveryKey(key)}\n`);
    if (this.readFile(id)?.toHex() !== key.toHex()) throw new UserError(`${this.filePath(id)} cannot be read back.`);
  }

  /** Returns once the key has been read back, and only then removes its file. Throws a KeyStoreError otherwise. */
  keepInStore(key: Key): void {
    const id = keyId(key);
    this.#reachStore().write(id, formatRecoveryKey(key));
    this.forget(id);
    if (this.readStore(id)?.toHex() !== key.toHex()) throw new KeyStoreError("refused", "the key was not kept");
    this.#writeFile(join(this.folder, `${id}.kept`), "");
    ifExists(() => Deno.removeSync(this.filePath(id)));
  }

  #reachStore(): KeyStore {
    if (!this.store) throw new KeyStoreError("absent");
    return this.store;
  }

  #writeFile(path: string, text: string): void {
    this.#usingFolder(() => {
      makePrivateFolder(this.folder);
      replaceFile(path, text);
      // The new name must be on the disk before a history that needs the key is. Windows cannot sync a folder.
      if (Deno.build.os === "windows") return;
      using folder = Deno.openSync(this.folder);
      folder.syncSync();
    });
  }

  #usingFolder<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      throw new UserError(`${this.folder}, where daybook keeps its key, cannot be used: ${messageOf(error)}`);
    }
  }
}
