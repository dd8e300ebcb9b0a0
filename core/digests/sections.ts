/** The parts of a digest's Markdown. */

export const SUMMARY = "Summary";
export const PRIOR = "Prior context";
export const TIME = "Where the time went";
export const PLACES = "Documents and sites";
export const COURSE = "In order";
export const WRITTEN = "What you wrote";
export const COMMANDS = "Commands";
export const ERRORS = "Errors";
export const NAMES = "Names and paths";
export const OPEN = "Open items";
export const SUGGESTION = "Suggested automation";
export const CITATIONS = "Citations";

/** What a section that every digest has says when it has nothing to say. */
export const NONE = "None.";

const ALWAYS = [SUMMARY, PRIOR, NAMES, OPEN, CITATIONS];
const OPENING = [SUMMARY, PRIOR, OPEN];
const CLOSING = [NAMES, SUGGESTION, CITATIONS];

/** Markdown by heading. What stands before the first heading is under "". */
export type Sections = Map<string, string>;

/** What a writer makes. The title and description are plain text. */
export interface DigestDraft {
  title: string;
  description: string;
  sections: Sections;
}

/** Makes a function that is given each line in turn, and returns the code fence that is open after it. */
function fenceTracker(): (line: string) => string | undefined {
  let open: string | undefined;
  return (line) => {
    const [, mark, rest = ""] = /^ {0,3}(`{3,}|~{3,})(.*)$/.exec(line) ?? [];
    if (open && mark?.startsWith(open) && !rest.trim()) open = undefined;
    else if (!open && !(mark?.startsWith("`") && rest.includes("`"))) open = mark;
    return open;
  };
}

/** Splits `body` at the lines for which `headingOf` gives a heading. */
export function sectionsOf(body: string, headingOf = (line: string) => /^## (.+)/.exec(line)?.[1]?.trim()): Sections {
  const lines = new Map<string, string[]>([["", []]]);
  const fenced = fenceTracker();
  let current = "";
  for (const line of body.split("\n")) {
    const heading = fenced(line) ? undefined : headingOf(line);
    if (heading) lines.set(current = heading, lines.get(heading) ?? []);
    else lines.get(current)!.push(line);
  }
  const texts = [...lines].map(([heading, own]) => [heading, own.join("\n").trim()] as const);
  return new Map(texts.filter(([, text]) => text));
}

/** `text` with a code fence that it left open closed, so that it cannot swallow the sections after it. */
function closed(text: string): string {
  const open = text.split("\n").map(fenceTracker()).at(-1);
  return open ? `${text}\n${open}` : text;
}

/** The Markdown of `sections`, with all those that every digest has. */
export function bodyOf(sections: Sections): string {
  const middle = [...sections.keys()].filter((heading) => !OPENING.includes(heading) && !CLOSING.includes(heading));
  return [...OPENING, ...middle, ...CLOSING].filter((heading) => sections.get(heading) || ALWAYS.includes(heading))
    .map((heading) => `## ${heading}\n\n${closed(sections.get(heading) || NONE)}`).join("\n\n");
}

const PRIOR_SECTION = new RegExp(String.raw`^(#{1,6} +${PRIOR}\b.*)$[^]*?(?=^#{1,2} |(?![^]))`, "gim");

/** `markdown` with its prior context emptied, and all else as it is. */
export function withoutPrior(markdown: string): string {
  return markdown.replace(PRIOR_SECTION, `$1\n\n${NONE}\n\n`);
}

/** The event and visit ids that `markdown` cites, each once. */
export function citedIn(markdown: string): number[] {
  return [...new Set(markdown.matchAll(/(?<![\w\\])\[(\d{1,15})\]/g).map(([, id]) => Number(id)))];
}
