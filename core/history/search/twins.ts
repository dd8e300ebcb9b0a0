/** The same text may come from two sources, such as the screen and the editor's extension. It then reads back once. */

import { promptOf } from "../../privacy/own_output/commands.ts";
import type { Entry } from "../../store/mod.ts";

/** Two sources report one deed within this time of each other. */
export const TWIN_MS = 10_000;
const MOST_COMPARED = 32;
const UNEVEN_SPACE = /^\s|\s$|\s\s|[^\S ]/;
const PROMPT_SIGN = /[$#%>❯➜] /u;

const evenlySpaced = (text: string): string => UNEVEN_SPACE.test(text) ? text.trim().replace(/\s+/g, " ") : text;

/** What a command's line has in common with the row of a terminal that shows it. */
export const commandKey = (line: string): string => `\r${evenlySpaced(line)}`;

/** What a line on screen has in common with each reading of it, whatever the indent, the spacing and the prompt. */
export function lineKey(line: string): string {
  const even = evenlySpaced(line);
  const prompt = PROMPT_SIGN.test(even) ? promptOf(even) : undefined;
  // A lone # begins a comment more often than it is a prompt.
  return prompt && prompt !== "#" && prompt !== even ? commandKey(even.slice(prompt.length)) : even;
}

/** Whether the event is something that the user did, and not something that a window showed. */
export const isDeed = ({ kind }: Entry): boolean =>
  kind === "text.committed" || kind === "selection.changed" || kind === "command.ran";

interface Deed {
  entry: Entry;
  source?: string;
  /** A command was typed when it began. */
  began: number;
}

function deedOf(entry: Entry): Deed {
  const { source, durationMs = 0 } = entry.extras;
  return { entry, source, began: entry.ts - durationMs };
}

const linesOf = ({ entry }: Deed): Set<string> =>
  new Set(entry.lines().map((line) => lineKey(line).trim()).filter(Boolean));

/** Whether `whole` tells all that `part` does. A command stands for the typing of it, and never the other way. */
function covers(whole: Deed, part: Deed): boolean {
  const isTypedCommand = whole.entry.kind === "command.ran" && part.entry.kind === "text.committed";
  if (!isTypedCommand && whole.entry.kind !== part.entry.kind) return false;
  if (!isTypedCommand && whole.entry.extras.exit !== part.entry.extras.exit) return false;
  const lines = linesOf(part);
  return lines.size > 0 && lines.isSubsetOf(linesOf(whole));
}

/**
 * Makes a function that is given what was typed, selected and run, newest first. If a later event from another source
 * has the same text, it returns the one of the two that is not needed.
 */
export function twinFinder(): (entry: Entry) => Entry | undefined {
  let later: Deed[] = [];
  return (entry) => {
    const deed = deedOf(entry);
    later = later.filter(({ began }) => began - entry.ts <= TWIN_MS).slice(-MOST_COMPARED);
    const others = later.filter((other) =>
      other.source !== deed.source && other.entry.name("appId") === entry.name("appId")
    );
    const better = others.find((other) => covers(other, deed));
    // What the screen gives has no file or folder, so of two that are equal the other is kept.
    const worse = others.find((other) => covers(deed, other) && (!better || other.source === undefined));
    if (better && !worse) return entry;
    later = [...later.filter((other) => other !== worse), deed];
    return worse?.entry;
  };
}
