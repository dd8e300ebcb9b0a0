/** Finding, starting and ending the one viewer server of a data folder, from another process. */

import { join } from "node:path";
import { UserError } from "../../base/errors.ts";
import { ifExists, readText } from "../../base/files.ts";
import { openLock } from "../../base/locks.ts";
import { spawnDetached } from "../../base/install.ts";
import { sleep } from "../../base/sleep.ts";
import type { PageName } from "./pages.ts";

const WAIT_MS = 30_000;
const RETRY_MS = 20;

/** What a running server writes to its file, which only the owner can read. */
export interface Instance {
  port: number;
  secret: string;
  /** How many times its window has been asked to come to the front. */
  raised: number;
}

/** What the server knows of those who show it. */
export interface ViewerState {
  window: boolean;
  /** How many times a page has asked for this state. */
  looks: number;
  /** The last page that `daybook open --page` asked an open window to show. */
  wanted?: { page: PageName; serial: number };
}

/** The server's file. The server holds the lock on it while it lives. */
export const instancePath = (home: string): string => join(home, "viewer.json");

/** What the file says now. A server that was killed leaves it behind. */
export function readInstance(home: string): Instance | undefined {
  return JSON.parse(readText(instancePath(home)) ?? "null") ?? undefined;
}

/** The path of the viewer, signed in with the secret or a ticket. */
export function pagePath(key: { token: string } | { ticket: string }, page?: string): string {
  return `/?${new URLSearchParams({ ...key, ...page && { page } })}`;
}

/** Where the server listens. */
export const originOf = ({ port }: Instance): string => `http://127.0.0.1:${port}`;

/** Posts to the server's `/api/viewer/<action>`. Without a `signal` of its own, it gives up after a while. */
export async function tell(
  instance: Instance,
  action: string,
  input: object = {},
  signal: AbortSignal = AbortSignal.timeout(WAIT_MS),
): Promise<Response> {
  // Naming the socket keeps the secret from a proxy that the environment may name.
  using client = Deno.createHttpClient({ proxy: { transport: "tcp", hostname: "127.0.0.1", port: instance.port } });
  return await fetch(`${originOf(instance)}/api/viewer/${action}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${instance.secret}` },
    body: JSON.stringify(input),
    client,
    signal,
  });
}

/** Whether a server is alive. The file of a dead one is removed, since anyone may have its port by now. */
function isServing(home: string): boolean {
  using lock = openLock(instancePath(home));
  if (!lock.tryLockSync(true)) return true;
  ifExists(() => Deno.removeSync(instancePath(home)));
  return false;
}

/** The first truthy result of `probe`, or undefined if there is none for a long time. */
export async function eventually<T>(probe: () => T | Promise<T>): Promise<T | undefined> {
  for (const deadline = performance.now() + WAIT_MS; performance.now() < deadline;) {
    const result = await probe();
    if (result) return result;
    await sleep(RETRY_MS);
  }
}

/** Makes others who start or stop the viewer wait, until the result is disposed of. */
export async function takeTurn(home: string): Promise<Disposable> {
  const lock = openLock(join(home, "viewer-start"));
  await lock.lock(true);
  return lock;
}

/** The running server, started if there is none. Call it during a turn. */
export async function ensureServer(home: string): Promise<Instance> {
  let started = false;
  let died = false;
  const instance = await eventually(async () => {
    if (died) throw new UserError("The viewer's server did not start. Run `daybook open --serve` to see why.");
    if (!isServing(home) && !started) {
      started = true;
      spawnDetached(home, ["open", "--serve"]).status.then(() => died = true);
    }
    const found = readInstance(home);
    // A server that is just ending refuses; the next round starts another.
    return found && await tell(found, "state").then((answer) => answer.json()).then(() => found, () => undefined);
  });
  if (!instance) throw new UserError("The viewer's server does not answer. Try again in a moment.");
  return instance;
}

/** Ends the viewer's server and closes its window. Returns whether one was running. */
export async function stopViewer(home: string): Promise<boolean> {
  if (!ifExists(() => Deno.statSync(instancePath(home)))) return false;
  using _turn = await takeTurn(home);
  if (!isServing(home)) return false;
  // The server ends when its file is gone, and so does the window.
  ifExists(() => Deno.removeSync(instancePath(home)));
  if (!await eventually(() => !isServing(home))) throw new UserError("The viewer is busy. Try again in a moment.");
  return true;
}
