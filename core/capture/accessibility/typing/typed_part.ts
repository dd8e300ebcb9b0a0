/** Lines shorter than this say nothing by themselves, and turn up inside other lines by chance. */
const TELLING_CHARS = 4;

/** The lines of `value` that `before` did not have. */
export function changedLines(before: string, value: string): string {
  const known = new Set(before.split("\n").filter((line) => line.trim()));
  return value.split("\n").filter((line) => !known.has(line)).join("\n").replace(/\n{3,}/g, "\n\n").trim();
}

/** `text` with nothing left of the lines in `unwanted`, also where one has grown into a longer line. */
function withoutLines(text: string, unwanted: string): string {
  const remaining = changedLines(unwanted, text);
  const whole = new Set(text.split("\n"));
  const grown = unwanted.split("\n").filter((line) => !whole.has(line)).map((line) => line.trim());
  return grown.filter((line) => line.length >= TELLING_CHARS)
    .reduce((rest, line) => rest.replaceAll(line, ""), remaining).trim();
}

/** Only the characters that were added to `before`, for a field whose earlier text must not be recorded. */
export function addedText(before: string, value: string): string {
  const old = [...before];
  const fresh = [...value];
  const shared = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < shared && old[head] === fresh[head]) head++;
  let tail = 0;
  while (tail < shared - head && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
  const between = (characters: string[]): string => characters.slice(head, characters.length - tail).join("");
  return withoutLines(between(fresh), between(old));
}
