/** The calls that every bus and object answers. */

import { type Remote, send, type Task } from "./task.ts";
import { type Argument, string } from "./values.ts";

export const BUS_FACE = "org.freedesktop.DBus";
export const PROPERTIES = "org.freedesktop.DBus.Properties";
export const BUS: Remote = { bus: BUS_FACE, path: "/org/freedesktop/DBus" };

/** The first value that a method returns. */
export function* call(to: Remote, face: string, member: string, ...args: Argument[]): Task<unknown> {
  return (yield* send({ to, face, member, args }))[0];
}

/** The value of a property, or undefined if the object has none. */
export function property(to: Remote, face: string, name: string): Task<unknown> {
  return call(to, PROPERTIES, "Get", string(face), string(name));
}

/** Starts or stops receiving the signals that match `rule`. */
export function match(rule: Record<string, string>, on = true): Task<unknown> {
  const terms = Object.entries({ type: "signal", ...rule }).map(([name, value]) => `${name}='${value}'`);
  return call(BUS, BUS_FACE, on ? "AddMatch" : "RemoveMatch", string(terms.join(",")));
}

/** The process behind a connection, or 0. */
export function* pidOf(name: string): Task<number> {
  return Number(yield* call(BUS, BUS_FACE, "GetConnectionUnixProcessID", string(name))) || 0;
}
