/**
 * The running app's hold on its data folder.
 *
 * The app may record only while `status` and `stop` can find it and a second copy cannot start. That rests on files
 * which anyone can delete: the lock, the contact file and the socket. So they are checked all along, and made again.
 * An app whose folder has gone, or has been taken by another copy, ends.
 */

import { join } from "node:path";
import { messageOf, UserError } from "../base/errors.ts";
import { fileIdentity, ifExists, isDiskFull } from "../base/files.ts";
import { isLocked, openLock } from "../base/locks.ts";
import { sleep } from "../base/sleep.ts";
import { askRecorder, type ControlRequest, type ControlSocket, serveControl } from "./control.ts";
import type { Running } from "./report.ts";
import type { Problem } from "../model.ts";

/** How often the app checks its hold. */
export const TENANCY_CHECK_MS = 4000;
const ANSWER_MS = 1000;
const ASK_AGAIN_MS = 50;

const guarded = (home: string): string => join(home, "recorder");
const stopFile = (home: string): string => join(home, "recorder.stop");

/** Differs once the lock file, or the folder around it, has been deleted or moved. */
export const lockIdentity = (home: string): number | undefined => fileIdentity(`${guarded(home)}.lock`);

/** Whether the app runs on `home`, even if it cannot be reached. */
export const isRunning = (home: string): boolean => isLocked(guarded(home));

/** Asks an app that cannot be reached to stop. The file is empty, so a full disk takes it. */
export function leaveStopRequest(home: string): void {
  Deno.openSync(stopFile(home), { write: true, create: true, mode: 0o600 }).close();
}

/** The running app's answer. An app that has just lost its socket, or is starting, is given the time to make one. */
export async function reachRecorder(home: string, request: ControlRequest): Promise<Running | undefined> {
  const deadline = performance.now() + TENANCY_CHECK_MS + ANSWER_MS;
  for (;;) {
    const running = await askRecorder(home, request);
    if (running || !isRunning(home) || performance.now() > deadline) return running;
    await sleep(ASK_AGAIN_MS);
  }
}

/** Throws a UserError if the app runs on `home`. */
export async function refuseIfRunning(home: string): Promise<void> {
  const other = await reachRecorder(home, "status");
  if (!other && !isRunning(home)) return;
  const pid = other ? ` (pid ${other.supervisor})` : "";
  throw new UserError(`daybook is already running${pid}. \`daybook stop\` ends it.`);
}

/** The recorder's lock, unless another copy has it. */
function tryLock(home: string): Deno.FsFile | undefined {
  const lock = openLock(guarded(home));
  if (lock.tryLockSync(true)) return lock;
  lock.close();
}

/** Takes the lock that keeps out a second copy, or throws a UserError. */
export async function takeLock(home: string): Promise<Deno.FsFile> {
  for (;;) {
    const lock = tryLock(home);
    if (lock) return lock;
    // It may have been held only by a command that was looking whether it is held.
    await refuseIfRunning(home);
  }
}

/** Why the app cannot be reached. Without `error` it is told as another process sees it. */
export function unreachable(home: string, error?: unknown): Problem {
  const unknown = `daybook is running but cannot be reached, most likely because the disk is full (${home}).`;
  const known = isDiskFull(error)
    ? `daybook cannot write its files: the disk is full (${home}).`
    : `daybook cannot write its files: ${messageOf(error)}`;
  return { cause: error ? known : unknown, remedy: "Recording goes on by itself once that is put right." };
}

export class Tenancy {
  /** The `lockIdentity` of the lock that is held. */
  identity: number | undefined;
  /** Why the app cannot be reached, and so must not record. */
  obstacle?: Problem;
  #control?: ControlSocket;

  constructor(
    private readonly home: string,
    private lock: Deno.FsFile,
    private readonly answer: (request: ControlRequest) => Running,
  ) {
    this.identity = lockIdentity(home);
    ifExists(() => Deno.removeSync(stopFile(home)));
    this.#stayReachable();
  }

  /** Whether the lock that is held is still the one in the data folder. */
  isIntact(): boolean {
    return lockIdentity(this.home) === this.identity;
  }

  /** Makes again whatever has gone. Returns false if the folder is no longer this app's. */
  renew(): boolean {
    if (!this.isIntact() && !this.#lockAgain()) return false;
    if (fileIdentity(stopFile(this.home)) !== undefined) this.answer("stop");
    this.#stayReachable();
    return true;
  }

  [Symbol.dispose](): void {
    this.#control?.close();
    if (this.isIntact()) ifExists(() => Deno.removeSync(stopFile(this.home)));
    this.lock.close();
  }

  #lockAgain(): boolean {
    // A folder that the user has taken away, or has emptied and is about to remove, is not made again.
    if (fileIdentity(join(this.home, "config.json")) === undefined) return false;
    let lock: Deno.FsFile | undefined;
    try {
      lock = tryLock(this.home);
    } catch {
      // Without a lock the app must end, whatever the cause.
    }
    if (!lock) return false;
    this.lock.close();
    this.lock = lock;
    this.identity = lockIdentity(this.home);
    return true;
  }

  #stayReachable(): void {
    if (this.#control?.isReachable()) return;
    try {
      this.#control?.close();
      this.#control = undefined;
      this.#control = serveControl(this.home, this.answer);
      this.obstacle = undefined;
    } catch (error) {
      this.obstacle ??= unreachable(this.home, error);
    }
  }
}
