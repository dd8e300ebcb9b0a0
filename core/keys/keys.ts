/**
 * The key of one data folder.
 *
 * The folder's note names the key, and the user's vault holds it. A history that lacks its note, or has another's, is
 * tried with every key in the vault. No key is ever deleted or replaced, and one is made only for a new history.
 */

import { withLock } from "../base/locks.ts";
import { type KeyStore, KeyStoreError } from "../ports/key_store.ts";
import { KeyError, missingKey, unreachableKey, wrongKey } from "./errors.ts";
import { type KeyNote, type KeyPlace, notePath, readNote, writeNote } from "./note.ts";
import { type Key, keyId, randomKey } from "./recovery_key.ts";
import { Vault } from "./vault.ts";

/** Whether a key is the one for some file. */
export type Opens = (key: Key) => boolean;

/** What the store needs. Each method throws a KeyError while the key cannot be had. */
export interface HistoryKeys {
  /** The key for a new history: the folder's own, or else a new one, which has been kept and read back. */
  create(): Key;
  /** The key of the history that is there, which becomes the folder's own. */
  unlock(opens: Opens): Key;
  /** The user's key for some other file, such as a backup, if they have it. */
  find(opens: Opens): Key | undefined;
  /** The folder's own key, proved by its hash and not by opening anything. */
  own(): Key;
}

export interface KeyOptions {
  store?: KeyStore;
  /** If it is given, a locked store is asked once to show its prompt, and the answer is awaited for this long. */
  promptMs?: number;
}

interface Search {
  match?: { id: string; key: Key };
  /** Why some keys could not be tried. */
  fault?: KeyStoreError;
  /** The system's store had something under the first id. */
  foundOwn?: boolean;
}

export class Keys implements HistoryKeys {
  readonly #vault: Vault;
  #promptMs?: number;
  #mayMove = true;

  constructor(private readonly home: string, private readonly userHome?: string, options: KeyOptions = {}) {
    this.#vault = new Vault(userHome, options.store);
    this.#promptMs = options.promptMs;
  }

  create(): Key {
    return withLock(notePath(this.home), () => {
      try {
        return this.own();
      } catch (error) {
        const isGone = error instanceof KeyError && (error.reason === "missing" || error.reason === "wrong");
        if (!isGone) throw error;
      }
      const key = randomKey();
      this.#keepNew(key);
      this.#note(keyId(key));
      return key;
    });
  }

  unlock(opens: Opens): Key {
    const search = this.#search(opens);
    if (!search.match) throw this.#whyNot(search);
    try {
      this.#note(search.match.id);
    } catch {
      // The note only shortens the search, so a full disk must not keep the history shut.
    }
    return search.match.key;
  }

  find(opens: Opens): Key | undefined {
    const { match, fault } = this.#search(opens);
    if (fault?.fault === "locked" || fault?.fault === "slow") throw this.#explain(fault);
    return match?.key;
  }

  own(): Key {
    const id = readNote(this.home)?.id;
    const search = this.#search((key) => keyId(key) === id, id ? [id] : []);
    if (!search.match) throw this.#whyNot(search);
    return search.match.key;
  }

  /** Keeps a key that the user has given. It goes to a file first, which works whatever is locked. */
  restore(key: Key, { asOwn = true } = {}): void {
    this.#vault.keepInFile(key);
    if (asOwn) withLock(notePath(this.home), () => this.#note(keyId(key), { saved: true }));
    this.moveToKeyring();
  }

  /** Whether the note names `key`. */
  isOwn(key: Key): boolean {
    return readNote(this.home)?.id === keyId(key);
  }

  /** Moves the keys that are in files into the system's store, if one is there and open. */
  moveToKeyring(): void {
    try {
      const inFiles = this.#vault.ids().filter((id) => this.#vault.placeOf(id) === "file");
      if (!inFiles.length || !this.#mayMove || !this.#vault.store?.isRunning()) return;
      for (const id of inFiles) {
        const key = this.#vault.readFile(id);
        if (!key || keyId(key) !== id) continue;
        this.#vault.keepInStore(key);
        if (this.isOwn(key)) this.#note(id);
      }
    } catch (error) {
      // The key stays in its file. A store that is slow or refuses is not asked again, since that holds up the caller.
      this.#mayMove = error instanceof KeyStoreError && (error.fault === "locked" || error.fault === "absent");
    }
  }

  /** Where the key is, or where it will go if there is none yet. */
  place(): KeyPlace {
    const note = readNote(this.home);
    if (!note) return this.#vault.store?.isRunning() ? "keyring" : "file";
    return this.#vault.placeOf(note.id) === "file" ? "file" : note.place;
  }

  /** Whether the user has been given the recovery key, or undefined if there is none yet. */
  isSaved(): boolean | undefined {
    return readNote(this.home)?.saved;
  }

  markSaved(): void {
    const id = readNote(this.home)?.id;
    if (id) this.#note(id, { saved: true });
  }

  /** Tries the keys with these ids in turn. */
  #search(opens: Opens, ids: Iterable<string> = this.#ids()): Search {
    const search: Search = {};
    for (const id of ids) {
      // A key that is being moved is in the store before it leaves its file, so in this order it cannot be missed.
      const inFile = this.#vault.readFile(id);
      if (inFile && opens(inFile)) return { match: { id, key: inFile } };
      if (search.fault || inFile && !this.#vault.store?.isRunning()) continue;
      try {
        const inStore = this.#withPrompt(() => this.#vault.readStore(id));
        if (inStore && opens(inStore)) return { match: { id, key: inStore } };
        search.foundOwn ??= inStore !== undefined;
        this.#vault.forget(id);
      } catch (error) {
        if (!(error instanceof KeyStoreError)) throw error;
        search.fault = error;
      }
    }
    return search;
  }

  /** The folder's own comes first, and the others are listed only if it fails. */
  *#ids(): Generator<string> {
    const own = readNote(this.home)?.id;
    if (own) yield own;
    yield* this.#vault.ids().filter((id) => id !== own);
  }

  /** The error for a search that found no key for the history. */
  #whyNot({ fault, foundOwn }: Search): KeyError {
    const note = readNote(this.home);
    const { folder, store } = this.#vault;
    if (note && this.#vault.placeOf(note.id) === "file") return wrongKey(this.#vault.filePath(note.id));
    if (fault && (fault.fault !== "absent" || note?.place !== "file")) return this.#explain(fault);
    if (!note || !store || note.place === "file") return missingKey(folder);
    return foundOwn ? wrongKey(store.name) : missingKey(store.name);
  }

  #explain(fault: KeyStoreError): KeyError {
    return unreachableKey(fault, this.#vault.store?.name ?? "the keyring");
  }

  /** A store that is only locked or slow is waited for. Where there is none that works, the key goes to a file. */
  #keepNew(key: Key): void {
    try {
      this.#withPrompt(() => this.#vault.keepInStore(key));
    } catch (error) {
      if (!(error instanceof KeyStoreError)) throw error;
      if (error.fault === "locked" || error.fault === "slow") throw this.#explain(error);
      this.#vault.keepInFile(key);
    }
  }

  #withPrompt<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      const waitMs = this.#promptMs;
      if (waitMs === undefined || !(error instanceof KeyStoreError) || error.fault !== "locked") throw error;
      this.#promptMs = undefined;
      this.#vault.store?.askToUnlock?.(waitMs);
      return work();
    }
  }

  /** Brings the note up to date, with `id` as the folder's key. */
  #note(id: string, change: Partial<KeyNote> = {}): void {
    const old = readNote(this.home);
    const saved = old?.id === id && old.saved;
    const note = { id, place: this.#vault.placeOf(id), saved, userHome: this.userHome, ...change };
    if (JSON.stringify(note) !== JSON.stringify(old)) writeNote(this.home, note);
  }
}
