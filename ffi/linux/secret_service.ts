/** The freedesktop.org Secret Service, which GNOME Keyring, KWallet and KeePassXC provide. */

import { join } from "node:path";
import { readText, replaceFile } from "../../core/base/files.ts";
import { makePrivateFolder } from "../../core/base/home.ts";
import { type KeyStore, KeyStoreError } from "../../core/ports/key_store.ts";
import { sessionBusAddress } from "./native/dbus/buses.ts";
import { Connection } from "./native/dbus/connection.ts";
import { BUS, BUS_FACE, call, match, PROPERTIES } from "./native/dbus/standard.ts";
import { attempt, type Call, NO_REPLY, type Task } from "./native/dbus/task.ts";
import { type Argument, array, boolean, bytes, entry, objectPath } from "./native/dbus/values.ts";
import { string, stringMap, struct, uint, variant } from "./native/dbus/values.ts";
import { poll } from "./native/libc.ts";

const NAME = "org.freedesktop.secrets";
const ROOT = "/org/freedesktop/secrets";
const FACE = "org.freedesktop.Secret";
/** The path that stands for no object. */
const NONE = "/";
/** GNOME Keyring's collection that is forgotten at logout. */
const PASSING_COLLECTION = `${ROOT}/collection/session`;
const PATIENCE = { silenceMs: 5000, taskMs: 8000 };

const attributes = (id: string): Argument => stringMap({ application: "daybook", key: id });

function* replyTo(request: Call): Task<unknown[]> {
  const reply = (yield [request])[0]!;
  if (typeof reply !== "string") return reply;
  if (reply === NO_REPLY) throw new KeyStoreError("slow");
  throw new KeyStoreError(reply === `${FACE}.Error.IsLocked` ? "locked" : "refused", reply);
}

/** Calls a method of the service, such as "Item.GetSecret", on the object at `path`. */
function* ask<Reply extends unknown[]>(path: string, method: string, ...args: Argument[]): Task<Reply> {
  const [kind, member] = method.split(".") as [string, string];
  const face = kind === "Properties" ? PROPERTIES : `${FACE}.${kind}`;
  return (yield* replyTo({ to: { bus: NAME, path }, face, member, args })) as Reply;
}

function* isOnBus(): Task<boolean> {
  return (yield* attempt(call(BUS, BUS_FACE, "NameHasOwner", string(NAME)))) === true;
}

function* startService(): Task<void> {
  if (yield* isOnBus()) return;
  const started = yield* attempt(call(BUS, BUS_FACE, "StartServiceByName", string(NAME), uint(0)));
  if (!started) throw new KeyStoreError("absent");
}

/** Secrets cross the bus as they are. Only the user's own programs are on it, and they can ask for the key anyway. */
function* inSession<Result>(work: (session: Argument) => Task<Result>): Task<Result> {
  const [, path] = yield* ask<[unknown, string]>(ROOT, "Service.OpenSession", string("plain"), variant(string("")));
  const result = yield* work(objectPath(path));
  yield* ask(path, "Session.Close");
  return result;
}

export class SecretService implements KeyStore {
  readonly name = "the keyring";
  /** It stays open, since a prompt is taken down when the connection that asked for it closes. */
  #bus?: Connection;
  /** The item or collection that was last found locked. */
  #locked?: string;

  constructor(private readonly folder: string) {}

  isRunning(): boolean {
    return sessionBusAddress() !== undefined && this.#connect()?.run(isOnBus()) === true;
  }

  read(id: string): string | undefined {
    const secret = this.#run(this.#read(id));
    if (secret !== undefined) this.#rememberBus();
    return secret;
  }

  write(id: string, secret: string): void {
    // Whoever listens at a remembered address by now must not be given a key.
    if (!sessionBusAddress()) throw new KeyStoreError("absent");
    this.#run(this.#write(id, secret));
  }

  askToUnlock(waitMs: number): void {
    if (!this.#locked || !this.#run(this.#prompt(this.#locked))) return;
    const bus = this.#bus!;
    const deadline = performance.now() + waitMs;
    while (bus.connected && performance.now() < deadline && !bus.holds(({ member }) => member === "Completed")) {
      poll([bus.descriptor], deadline - performance.now());
      bus.receive();
    }
  }

  *#read(id: string): Task<string | undefined> {
    const [[item], [locked]] = yield* ask<[string[], string[]]>(ROOT, "Service.SearchItems", attributes(id));
    if (item) {
      const [[, , value]] = yield* inSession((session) => ask<[unknown[]]>(item, "Item.GetSecret", session));
      return new TextDecoder().decode(Uint8Array.from(value as number[]));
    }
    if (locked) throw this.#lockedOut(locked);
    // Some services find nothing in a collection that is locked.
    yield* this.#openCollection();
  }

  *#write(id: string, secret: string): Task<void> {
    const collection = yield* this.#openCollection();
    // Making a collection would ask the user for a new password.
    if (collection === NONE || collection === PASSING_COLLECTION) throw new KeyStoreError("absent");
    const properties = array(
      "{sv}",
      entry(`${FACE}.Item.Label`, string("daybook history key")),
      entry(`${FACE}.Item.Attributes`, attributes(id)),
    );
    const [item] = yield* inSession((session) => {
      const value = struct(session, bytes([]), bytes(new TextEncoder().encode(secret)), string("text/plain"));
      return ask<[string]>(collection, "Collection.CreateItem", properties, value, boolean(true));
    });
    if (item === NONE) throw new KeyStoreError("refused", "it would have to ask the user");
  }

  /** The path of the default collection, which is not locked. */
  *#openCollection(): Task<string> {
    const [path] = yield* ask<[string]>(ROOT, "Service.ReadAlias", string("default"));
    if (path === NONE) return path;
    const [locked] = yield* ask<[boolean]>(path, "Properties.Get", string(`${FACE}.Collection`), string("Locked"));
    if (locked) throw this.#lockedOut(path);
    return path;
  }

  /** Whether a prompt is being shown. */
  *#prompt(locked: string): Task<boolean> {
    const [, prompt] = yield* ask<[unknown, string]>(ROOT, "Service.Unlock", array("o", objectPath(locked)));
    if (prompt === NONE) return false;
    yield* attempt(match({ interface: `${FACE}.Prompt`, path: prompt }));
    yield* ask(prompt, "Prompt.Prompt", string(""));
    return true;
  }

  #lockedOut(path: string): KeyStoreError {
    this.#locked = path;
    return new KeyStoreError("locked");
  }

  #run<Result>(task: Task<Result>): Result {
    const bus = this.#connect();
    if (!bus) throw new KeyStoreError("absent");
    try {
      bus.run(startService());
      return bus.run(task);
    } catch (error) {
      // A connection keeps away from a peer that was silent, and the next try must reach it.
      if (!(error instanceof KeyStoreError) || error.fault !== "locked") bus.close();
      throw error;
    }
  }

  #connect(): Connection | undefined {
    this.#bus?.receive();
    if (this.#bus?.connected) return this.#bus;
    this.#bus?.close();
    const address = sessionBusAddress() ?? readText(this.#addressPath);
    this.#bus = address ? Connection.open(address) : undefined;
    if (this.#bus) this.#bus.patience = PATIENCE;
    return this.#bus;
  }

  /**
   * An MCP client, cron or ssh passes on no bus address, so the one that last gave a key is kept for them. No address is
   * ever guessed, which keeps a process with another HOME away from the user's keyring.
   */
  #rememberBus(): void {
    // The guid is new at each login, even where the socket stays the same.
    const address = sessionBusAddress()?.replace(/,guid=\w+/g, "");
    if (!address || address === readText(this.#addressPath)) return;
    try {
      makePrivateFolder(this.folder);
      replaceFile(this.#addressPath, address);
    } catch {
      // This process has its key all the same.
    }
  }

  get #addressPath(): string {
    return join(this.folder, "session-bus");
  }
}
