/** Choosing what to show of a long text. */

import { cut } from "../paging/mod.ts";

const CONTEXT_BEFORE = 2;
const CONTEXT_AFTER = 3;
/** Many matching lines share the room, but each gets this much if there is that much. */
const LEAST_LINE_CHARS = 200;
const OMITTED = "…";

/** About `chars` characters of `line`, with the match among them. */
function around(line: string, chars: number, offsetIn: (line: string) => number): string {
  if (line.length <= chars) return line;
  const start = Math.max(0, Math.min(offsetIn(line) - Math.floor(chars / 3), line.length - chars));
  return cut(start ? OMITTED + line.slice(start).replace(/^\p{Surrogate}/u, "") : line, chars + (start ? 1 : 0));
}

/** The most that an excerpt of `chars` characters shows of each of so many matching `lines`. */
export const mostOfLine = (chars: number, lines: number): number =>
  Math.min(chars, Math.max(LEAST_LINE_CHARS, Math.floor(chars / lines)));

/** The lines at the places `matching`, and as many of their neighbours as fit in about `chars` characters. */
export function excerpt(
  lineAt: (at: number) => string | undefined,
  matching: number[],
  chars: number,
  offsetIn: (line: string) => number,
): string {
  const shown = new Map<number, string>();
  const share = mostOfLine(chars, matching.length);
  let room = chars;
  const add = (at: number, line: string): boolean => {
    if (shown.size && line.length >= room) return false;
    shown.set(at, line);
    room -= line.length + 1;
    return true;
  };
  const all = matching.every((at) => add(at, around(lineAt(at)!, share, offsetIn)));
  for (let distance = 1; all && distance <= CONTEXT_AFTER; distance++) {
    for (const side of distance <= CONTEXT_BEFORE ? [1, -1] : [1]) {
      for (const at of matching.map((at) => at + side * distance)) {
        const line = !shown.has(at) && shown.has(at - side) ? lineAt(at) : undefined;
        if (line !== undefined) add(at, cut(line, LEAST_LINE_CHARS));
      }
    }
  }
  const places = [...shown.keys()].sort((a, b) => a - b);
  const parts = places.flatMap((at, index) =>
    index && places[index - 1] !== at - 1 ? [OMITTED, shown.get(at)] : [shown.get(at)]
  );
  return [...parts, ...all ? [] : [`${OMITTED} and ${matching.length - places.length} more matching lines`]].join("\n");
}

/** `text` in about `chars` characters, without its middle: what is newest on a screen is at one end or the other. */
export function bothEnds(text: string, chars: number): string {
  if (text.length <= chars) return text;
  const head = Math.floor(chars / 2);
  return `${cut(text, head)}\n${OMITTED}${text.slice(text.length - head).replace(/^\p{Surrogate}/u, "")}`;
}
