/** Joins the pieces of a tree into lines. Pieces carry marks, which `finish` turns into breaks and spaces. */

/** Stands for a child object in its parent's text. */
export const EMBEDDED = "\ufffc";
/** No D-Bus string can hold the first, and the second is a noncharacter. */
const BREAK = "\0";
const EDGE = "\uffff";
const TAIL = 32;
const EDGES = / ?\uffff(?: ?\uffff)* ?/g;

export const block = (text: string): string => text && BREAK + text + BREAK;

/** Two of these side by side get a space between them, which a page often draws and does not write. */
export const inline = (text: string): string => text && EDGE + text + EDGE;

/** This gets a space on each side where it would touch other text. */
export const apart = (text: string): string => inline(inline(text));

/** A table's cell stays on the line of its row, unless it has several lines. */
export function cell(text: string): string {
  const lines = text.split(BREAK).filter((line) => line.trim());
  return lines.length > 1 ? block(text) : `${lines[0]?.trim() ?? ""}\t`;
}

/** Rich text editors write a no-break space wherever an ordinary one would be collapsed. */
export const plainSpaces = (text: string): string => text.replaceAll("\u00a0", " ");

/** Whether the last thing in `text`, but for line breaks, is a space. */
export const endsInSpace = (text: string): boolean => /[ \u00a0]\n?$/.test(text.slice(-TAIL).split(BREAK).join(""));

export const hasBlocks = (text: string): boolean => text.includes(BREAK);

/** The offsets, in code points, of the child objects in `text`. */
export function embeddedOffsets(text: string): number[] {
  return text.includes(EMBEDDED) ? [...text].flatMap((character, i) => character === EMBEDDED ? [i] : []) : [];
}

/** `text` with `parts` in the places of its child objects. */
export function fill(text: string, parts: (string | undefined)[]): string {
  const remaining = parts.values();
  return text.replaceAll(EMBEDDED, () => remaining.next().value ?? "");
}

/** What stands where `edges`, with any space beside them, were at `at` in `text`. */
function gap(edges: string, at: number, text: string): string {
  const before = text[at - 1] ?? BREAK;
  const after = text[at + edges.length] ?? BREAK;
  if (edges.includes(" ")) return before === BREAK ? "" : " ";
  return edges.length > 1 && (before + after).split(BREAK).join(" ").trim().length === 2 ? " " : "";
}

/** Plain text, a line to a block. Blank lines and indentation inside a block are kept. */
export function finish(text: string): string {
  const blocks = text.replaceAll(EMBEDDED, "").replace(EDGES, gap).split(BREAK).map(plainSpaces);
  return blocks.map((part) => part.trimEnd().replace(/^\n+/, "")).filter(Boolean).join("\n");
}
