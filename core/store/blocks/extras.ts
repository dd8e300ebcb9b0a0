/** The fields that only some events have. A record lists each as a pair: its place in EXTRAS, and its value. */

import { EVENT_SOURCES, type EventExtras } from "../../model.ts";

/** The places are stored, so a new field goes at the end. A name is stored as the number of its line. */
const EXTRAS: { field: keyof EventExtras; type: "source" | "number" | "name" }[] = [
  { field: "source", type: "source" },
  { field: "exit", type: "number" },
  { field: "durationMs", type: "number" },
  { field: "cwd", type: "name" },
  { field: "file", type: "name" },
  { field: "workspace", type: "name" },
  { field: "branch", type: "name" },
];
const MAX_NUMBER = 2 ** 31 - 1;

/** The pairs of `event`, one after another. `numberOf` gives a name its line number. */
export function encodeExtras(event: EventExtras, numberOf: (name: string) => number): number[] {
  return EXTRAS.flatMap(({ field, type }, place) => {
    const value = event[field];
    if (value === undefined) return [];
    if (type === "source") return [place, EVENT_SOURCES.indexOf(event.source!)];
    return [place, typeof value === "string" ? numberOf(value) : Math.min(Math.round(value), MAX_NUMBER)];
  });
}

/** The fields that `pairs` stand for. */
export function decodeExtras(pairs: Int32Array, line: (number: number) => string): EventExtras {
  const extras: Record<string, unknown> = {};
  for (let at = 0; at < pairs.length; at += 2) {
    const { field, type } = EXTRAS[pairs[at]!]!;
    const value = pairs[at + 1]!;
    extras[field] = type === "source" ? EVENT_SOURCES[value] : type === "name" ? line(value) : value;
  }
  return extras;
}

const isNameAt = (pairs: Int32Array, at: number): boolean => at % 2 === 1 && EXTRAS[pairs[at - 1]!]!.type === "name";

/** The line numbers of the names among `pairs`. */
export function extraNames(pairs: Int32Array): number[] {
  return [...pairs].filter((_, at) => isNameAt(pairs, at));
}

/** `pairs`, with what `numberOf` gives in place of those line numbers. */
export function renumberExtras(pairs: Int32Array, numberOf: (number: number) => number): Int32Array {
  return pairs.map((value, at) => isNameAt(pairs, at) ? numberOf(value) : value);
}
