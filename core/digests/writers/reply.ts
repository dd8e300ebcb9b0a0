/** From whatever a writer printed to a digest. Its words derive from captured text, and are as little trusted. */

import { UserError } from "../../base/errors.ts";
import { GUTTER, printable } from "../../base/fence.ts";
import { scrubAndCap } from "../../privacy/scrub/mod.ts";
import { citationsOf } from "../builtin/digest.ts";
import { splitFrontMatter } from "../document.ts";
import * as part from "../sections.ts";

/** The most that is kept of what a writer prints. */
const MAX_REPLY_BYTES = 12 * 1024;
/** This leaves room for the thoughts that come before an answer. */
const LOOKED_AT_CHARS = 256 * 1024;

const HEADINGS: [string, RegExp][] = [
  [part.SUMMARY, /^(?:summary|overview)$/i],
  [part.PRIOR, /^(?:prior|previous|earlier) context\b/i],
  [part.NAMES, /^names (?:and|&) paths\b/i],
  [part.OPEN, /^open (?:items|questions)$/i],
  [part.SUGGESTION, /^(?:(?:suggested|possible) )?automations?(?: (?:suggestion|idea)s?)?$|^suggestions?$/i],
  [part.CITATIONS, /^(?:citations|sources)$/i],
];
/** A word that names one thing: it has a digit or a capital inside it, or is joined up like a path. */
const NAME = /[\p{L}\p{N}]+(?:[._/-][\p{L}\p{N}]+)*/gu;
const NAME_SIGN = /^(?=.{5})(?=.*\p{L}{3})(?:.*[\d._/]|.+\p{Lu})/u;

/** How a refusal or a program's complaint opens. A digest speaks to "you" of the past, so it never opens so. */
const REFUSAL = new RegExp(
  "^[\\s*_>-]*(?:(?:sorry|unfortunately|apologies),? I\\b|as an AI\\b|API error: |not logged in\\b|" +
    "I(?:['’]m| am) (?:sorry|afraid|unable|not (?:able|allowed|permitted|going))|" +
    "I (?:can['’]?t|cannot|can not|could(?:n['’]t| not)|won['’]t|will not|apologi[sz]e|must decline|" +
    "do(?:n['’]t| not) have|was(?: unable|n['’]t able| not able)|need (?:access|permission)))",
  "i",
);

/** What the writer was given. */
export interface Given {
  /** The instructions and the main material. */
  own: string;
  /** The previous digest. */
  prior?: string;
  maySuggest: boolean;
  /** It is a model, whose answer is no digest unless it has some of the form that was asked for. */
  needsForm?: boolean;
}

function headingOf(line: string): string | undefined {
  const [, level = "", hashed, bold] = /^(?:(#{1,6}) +(.+)|\*\*([^*]+)\*\*:?\s*)$/.exec(line) ?? [];
  const text = (hashed ?? bold)?.replace(/[*#:]/g, "").trim();
  if (!text) return undefined;
  return HEADINGS.find(([, form]) => form.test(text))?.[0] ?? (["#", "##"].includes(level) ? text : undefined);
}

/** Without a reasoning model's thoughts, or a code fence around the whole. */
function unwrapped(reply: string): string {
  const text = reply.trim().replace(/^<think>[^]*?<\/think>/, "").trim();
  return /^```(?:markdown|md)?\n([^]*)\n```$/.exec(text)?.[1] ?? text;
}

/** Models put a few words before their front matter, and forget the quotes that a colon in it needs. */
function frontMatterOf(reply: string): ReturnType<typeof splitFrontMatter> {
  const text = reply.replace(/^.{1,200}\n+(?=---\n(?:title|description): )/, "");
  const split = splitFrontMatter(text);
  if (split.body !== text.trim() || !text.startsWith("---")) return split;
  const requoted = (_: string, key: string, value: string): string =>
    `${key}: ${JSON.stringify(value.replace(/^"|"$/g, ""))}`;
  return splitFrontMatter(text.replace(/^(title|description): (.+)$/gm, requoted));
}

/** Addresses become their sites, and neither images nor HTML load anything when the file is opened elsewhere. */
function inert(markdown: string): string {
  return markdown.replace(/!?\[([^[\]\n]*)\]\([^()\n]*\)/g, "$1")
    .replace(/\bhttps?:\/\/(?:[^\s/@]*@)?([\w.-]*)(?:[^\s)>"'`]*[^\s)>"'`.,;])?/gi, "$1")
    .replace(
      /(?<!`)`[^`\n]+`(?!`)|\\.|(!\[|<(?=[a-z/!?]))/gi,
      (whole, markup) => markup ? whole.replace(/.$/, "\\$&") : whole,
    );
}

/** Makes the test for a line that tells something which only the previous digest knew. */
function carriedTest({ own, prior }: Given): (line: string) => boolean {
  if (!prior) return () => false;
  const here = own.toLowerCase();
  const before = prior.toLowerCase();
  const onlyBefore = (text: string): boolean =>
    before.includes(text.toLowerCase()) && !here.includes(text.toLowerCase());
  return (line) =>
    (line.startsWith(GUTTER) && onlyBefore(line.replaceAll("\\", ""))) ||
    (line.match(NAME) ?? []).some((word) => NAME_SIGN.test(word) && onlyBefore(word));
}

/** Moves what was carried over into the prior context, where an erase finds it and the next writer does not. */
function gatherPrior(sections: part.Sections, isCarried: (line: string) => boolean): void {
  const prior = sections.get(part.PRIOR)?.split("\n") ?? [];
  for (const heading of new Set([part.SUMMARY, ...sections.keys()]).difference(new Set([part.PRIOR]))) {
    const own = sections.get(heading)!.split("\n").flatMap((line) => {
      if (!isCarried(heading) && !isCarried(line)) return line;
      const sentences = /^\p{L}/u.test(line) ? line.split(/(?<=[.!?]) /) : [line];
      const kept = sentences.filter((sentence) => !isCarried(heading) && !isCarried(sentence));
      prior.push(...sentences.filter((sentence) => !kept.includes(sentence)));
      return kept.length ? kept.join(" ") : [];
    });
    sections.set(heading, own.join("\n").trim());
  }
  sections.set(part.PRIOR, prior.map((line) => line.replace(/^(?=\s*(?:#|```|~~~))[\s#`~]+/, "")).join("\n").trim());
}

/** The draft in `reply`, with what it lacks taken from `builtin`. Throws a UserError if it is no digest. */
export function draftOf(reply: string, given: Given, builtin: part.DigestDraft): part.DigestDraft {
  const { text, truncated } = scrubAndCap(printable(unwrapped(reply.slice(0, LOOKED_AT_CHARS))), MAX_REPLY_BYTES);
  const { fields, body } = frontMatterOf(text);
  if (!body) throw new UserError("The writer gave an empty digest. It must print Markdown on stdout.");
  const known = new Set(part.citedIn(given.own));
  const cited = inert(body).replace(
    / ?(?<![\w\\])\[#?(\d+(?:, ?#?\d+)*)\]/g,
    (_, ids: string) => ids.match(/\d+/g)!.filter((id) => known.has(Number(id))).map((id) => ` [${id}]`).join(""),
  );
  const [opening = "", named = ""] = /^# (.+)\n+(?=\S)/.exec(cited) ?? [];
  const heading = HEADINGS.some(([, form]) => form.test(named)) ? "" : named;
  const sections = part.sectionsOf(cited.slice(heading ? opening.length : 0) + (truncated ? "…" : ""), headingOf);
  const hasForm = Boolean(fields.title) || HEADINGS.some(([name]) => sections.has(name));
  if ((given.needsForm && !hasForm) || REFUSAL.test(sections.get(part.SUMMARY) || sections.get("") || "")) {
    throw new UserError("The writer's answer was no digest, and was not saved. It may have refused, or be signed out.");
  }
  sections.set(part.SUMMARY, [sections.get(""), sections.get(part.SUMMARY)].filter(Boolean).join("\n\n"));
  sections.delete("");
  if (!given.maySuggest) sections.delete(part.SUGGESTION);
  for (const heading of [part.PRIOR, part.SUGGESTION, part.CITATIONS]) {
    if (/^none\.?$/i.test(sections.get(heading) ?? "")) sections.delete(heading);
  }

  const isCarried = carriedTest(given);
  gatherPrior(sections, isCarried);
  for (const needed of [part.SUMMARY, part.PRIOR, part.NAMES, part.OPEN]) {
    if (!sections.get(needed)) sections.set(needed, builtin.sections.get(needed) ?? "");
  }
  if (!part.citedIn(sections.get(part.CITATIONS) ?? "").length) {
    const ids = citationsOf(sections, part.citedIn(builtin.sections.get(part.CITATIONS)!));
    sections.set(part.CITATIONS, [sections.get(part.CITATIONS), ids].filter(Boolean).join("\n\n"));
  }
  const usable = (value: unknown): string | undefined =>
    typeof value === "string" && value.trim() && !isCarried(value) ? inert(value).replaceAll("\\", "") : undefined;
  return {
    title: usable(fields.title) ?? usable(heading) ?? builtin.title,
    description: usable(fields.description) ?? builtin.description,
    sections,
  };
}
