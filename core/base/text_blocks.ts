/** Adding lines of ours to the end of a user's file, so that taking them out leaves it as it was. */

/** The line ending that `text` uses. */
export const lineEnd = (text: string): string => text.includes("\r\n") ? "\r\n" : "\n";

/** `text` with an empty line and then `block` after its last line. */
export function appendBlock(text: string, block: string): string {
  const eol = lineEnd(text);
  const lines = block.replaceAll("\n", eol);
  if (!text) return lines + eol;
  const end = text.length - (text.endsWith(eol) ? eol.length : 0);
  return text.slice(0, end) + eol + eol + lines + text.slice(end);
}

/** `text` without the lines from `start` to `end`, and without the empty line before them. */
export function cutBlock(text: string, start: number, end: number): string {
  const eol = lineEnd(text);
  const withoutEol = (part: string): string => part.endsWith(eol) ? part.slice(0, -eol.length) : part;
  if (!start) return text.slice(end).replace(/^(\r?\n){1,2}/, "");
  return withoutEol(withoutEol(text.slice(0, start))) + text.slice(end);
}
