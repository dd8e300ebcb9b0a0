/**
 * Reads written as generators, so that each looks like a sequence of calls while many share one round trip. A task
 * yields the calls it needs next and is resumed with their replies.
 */

import { ReadError } from "../../../../core/ports/observer.ts";
import type { Argument } from "./values.ts";

/** An object on a bus. */
export interface Remote {
  bus: string;
  path: string;
}

export interface Call {
  to: Remote;
  face: string;
  member: string;
  args: Argument[];
  /** Start the service if it is not running. */
  start?: boolean;
}

/** What was returned, or the name of the error. */
export type BusReply = unknown[] | string;

export type Task<Result> = Generator<Call[], Result, BusReply[]>;

export const NO_REPLY = "org.freedesktop.DBus.Error.NoReply";

/** The errors that are about the peer, and not about one of its objects. */
const UNREACHABLE = new Set([
  NO_REPLY,
  "org.freedesktop.DBus.Error.ServiceUnknown",
  "org.freedesktop.DBus.Error.NameHasNoOwner",
  "org.freedesktop.DBus.Error.AccessDenied",
  "org.freedesktop.DBus.Error.LimitsExceeded",
]);

/** What `call` returns: nothing if the object is gone or lacks the method. Throws if the peer cannot be reached. */
export function* send(call: Call): Task<unknown[]> {
  const reply = (yield [call])[0]!;
  if (typeof reply !== "string") return reply;
  if (UNREACHABLE.has(reply)) throw new ReadError(`${call.member} failed: ${reply}`);
  return [];
}

/** Runs `tasks` side by side. */
export function* all<const Tasks extends readonly Task<unknown>[]>(
  tasks: Tasks,
): Task<{ -readonly [Index in keyof Tasks]: Tasks[Index] extends Task<infer Result> ? Result : never }> {
  const results: unknown[] = new Array(tasks.length);
  let waiting = tasks.map((task, index) => ({ task, index, from: 0, to: 0 }));
  for (let replies: BusReply[] = [];;) {
    const calls: Call[] = [];
    waiting = waiting.filter((entry) => {
      const step = entry.task.next(replies.slice(entry.from, entry.to));
      if (step.done) {
        results[entry.index] = step.value;
        return false;
      }
      entry.from = calls.length;
      for (const call of step.value) calls.push(call);
      entry.to = calls.length;
      return true;
    });
    if (!waiting.length) return results as never;
    replies = yield calls;
  }
}

/** A task that needs no call. */
// deno-lint-ignore require-yield
export function* given<Result>(result: Result): Task<Result> {
  return result;
}

/** The result of `task`, or undefined if its peer cannot be reached. */
export function* attempt<Result>(task: Task<Result>): Task<Result | undefined> {
  try {
    return yield* task;
  } catch (error) {
    if (error instanceof ReadError) return undefined;
    throw error;
  }
}
