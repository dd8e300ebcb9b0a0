/** Our part of an agent's standing instructions, between two marks. */

import { appendBlock, cutBlock, lineEnd } from "../../base/text_blocks.ts";

const BEGIN = "<!-- daybook: begin (`daybook agents install` rewrites this part) -->";
const END = "<!-- daybook: end -->";

export const hasInstructions = (text: string): boolean => text.includes(BEGIN);

/** `text` with `instructions` as our part, or without our part. Throws if it cannot tell where that part ends. */
export function withInstructions(text: string, instructions: string | undefined): string {
  const start = text.indexOf(BEGIN);
  const end = text.indexOf(END);
  const block = `${BEGIN}\n${instructions}\n${END}`;
  if (start < 0 && end < 0) return instructions ? appendBlock(text, block) : text;
  if (start < 0 || end < start || text.includes(BEGIN, start + 1) || text.includes(END, end + 1)) {
    throw new Error('it needs one "daybook: begin" mark and then one "daybook: end" mark, or neither');
  }
  if (!instructions) return cutBlock(text, start, end + END.length);
  return text.slice(0, start) + block.replaceAll("\n", lineEnd(text)) + text.slice(end + END.length);
}
