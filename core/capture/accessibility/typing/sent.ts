/** A browser reports typing a little late, so the last keys before a send are never seen in the field. */

/** What a person types while a report is on its way. */
const HAND_CHARS = 3;
/** The same for a text expander or dictation. */
const BURST_CHARS = 80;
/** In such a burst, this many first keys of a message may be reported as the last keys of the one before. */
const STRAY_CHARS = 6;
/** Less than this may be in the middle of another word by chance. */
const TELLING_CHARS = 8;

function lastLineOf(stem: string): string {
  return stem.trimEnd().split("\n").at(-1)!.replace(/\s+/g, " ").trimStart();
}

/** The last of the lines `fresh` that has `words`: those as it has them, after `lead`, and what follows. */
function find(words: string, fresh: string[], lead = ""): { found: string; rest: string } | undefined {
  const begins = new RegExp(`(?:^|\\s)(${lead}${words.split(" ").map(RegExp.escape).join("\\s+")})(.*)`);
  const match = words ? fresh.map((line) => begins.exec(line)).findLast(Boolean) : undefined;
  return match ? { found: match[1]!, rest: match[2]! } : undefined;
}

function findGarbled(words: string, fresh: string[]): ReturnType<typeof find> {
  for (let stray = 0; stray <= STRAY_CHARS && words.length - stray >= TELLING_CHARS; stray++) {
    const match = find(words.slice(0, words.length - stray), fresh, `\\S{0,${STRAY_CHARS}}`);
    if (match) return match;
  }
}

/** Whether `stem` has become a message in one of `fresh`, the lines new on screen. */
export function appeared(stem: string, fresh: string[]): boolean {
  return find(lastLineOf(stem), fresh) !== undefined;
}

/** `stem` with what it lacks of the message that it became, if that is in one of `fresh`, the lines new on screen. */
export function completeSent(stem: string, fresh: string[], { burst }: { burst: boolean }): string {
  const words = lastLineOf(stem);
  const match = find(words, fresh) ?? (burst ? findGarbled(words, fresh) : undefined);
  if (!match || (!match.rest && !burst)) return stem;
  const allowed = burst ? BURST_CHARS : HAND_CHARS;
  // More than was missed is the page's own addition, such as the time. Then only the word is finished.
  const missing = match.rest.length <= allowed ? match.rest : match.rest.split(/\s/, 1)[0]!;
  if (missing.length > allowed) return stem;
  return stem.slice(0, stem.trimEnd().lastIndexOf("\n") + 1) + match.found + missing;
}
