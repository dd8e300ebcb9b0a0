/** A digest as a file: YAML front matter, then Markdown. The user may have edited any of it. */

import { createHash } from "node:crypto";
import { parse, stringify } from "yaml";
import { readText } from "../base/files.ts";
import type { Span } from "../model.ts";
import type { Scrubbed } from "../privacy/scrub/mod.ts";
import { type Filed, filesIn } from "./folder.ts";
import { withoutPrior } from "./sections.ts";
import { overlap, type Slot } from "./slots.ts";

const FRONT_MATTER = /^\s*---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/;
const CHECKSUM_LINE = /^checksum: "([\da-f]+)"\n/m;
const CHECKSUM_DIGITS = 12;

interface Content<Text extends string> extends Slot {
  title: Text;
  description: Text;
  /** The ids of the apps that were seen. */
  apps: string[];
  writer: string;
  /** The id of the digest that its writer was given as prior context. */
  prior?: string;
  /** The ids of the digests that a roll-up was written from. */
  sources?: string[];
  body: Text;
}

export interface Digest extends Content<string> {
  path: string;
  /** It is no longer as daybook wrote it. */
  edited: boolean;
  /** The whole file. */
  text: string;
}

/** The fields of the front matter, none if it cannot be read, and the Markdown after it. */
export function splitFrontMatter(text: string): { fields: Record<string, unknown>; body: string } {
  const [whole = "", yaml = ""] = FRONT_MATTER.exec(text) ?? [];
  try {
    const fields = parse(yaml, { schema: "failsafe", logLevel: "error" });
    if (fields?.constructor === Object) return { fields, body: text.slice(whole.length).trim() };
  } catch {
    // It is then shown as part of the text, so that nothing the user wrote is hidden.
  }
  return { fields: {}, body: text.trim() };
}

function checksumOf(text: string): string {
  return createHash("sha256").update(text.replace(CHECKSUM_LINE, "").trim()).digest("hex").slice(0, CHECKSUM_DIGITS);
}

/** `text` with the checksum by which an edit is noticed. */
function sealed(text: string): string {
  return text.replace(CHECKSUM_LINE, "").replace("\n---\n", `\nchecksum: "${checksumOf(text)}"\n---\n`);
}

/** The text of a digest's file. */
export function formatDigest(content: Content<Scrubbed>): string {
  const { title, description, kind, since, until, apps, writer, prior, sources, body } = content;
  const [start, end] = [since, until].map((time) => new Date(time).toISOString());
  const yaml = stringify({ title, description, kind, start, end, apps, writer, prior, sources }, {
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    doubleQuotedAsJSON: true,
    lineWidth: 0,
  });
  return sealed(`---\n${yaml}---\n\n${body}\n`);
}

/** The text of the digest's file without its prior context. That does not count as an edit. */
export function textWithoutPrior({ text, edited }: Digest): string {
  const changed = withoutPrior(text).replace(/^prior: .*\n/m, "");
  return edited ? changed : sealed(changed);
}

/** The digest in `file`, or undefined if the file has gone or `wanted` refuses its text. */
export function readDigest(file: Filed, wanted = (_text: string) => true): Digest | undefined {
  const text = readText(file.path)?.replace(/\r\n/g, "\n");
  if (text === undefined || !wanted(text)) return undefined;
  const { fields, body } = splitFrontMatter(text);
  const field = (key: string): string | undefined => typeof fields[key] === "string" ? fields[key] : undefined;
  const list = (key: string): string[] => [fields[key]].flat().filter((item) => typeof item === "string");
  const end = Date.parse(field("end") ?? "");
  const { id, kind, since, until, path } = file;
  return {
    ...{ id, kind, since, path, text, body },
    until: end > since && end < until ? end : until,
    title: field("title") ?? "",
    description: field("description") ?? "",
    apps: list("apps"),
    writer: field("writer") ?? "",
    prior: field("prior"),
    sources: list("sources"),
    edited: CHECKSUM_LINE.exec(text)?.[1] !== checksumOf(text),
  };
}

/** The digests of single windows that touch `span`, oldest first. */
export function windowDigests(home: string, span: Span): Digest[] {
  return filesIn(home, span).filter(({ kind, copy }) => kind === "15m" && !copy)
    .flatMap((file) => readDigest(file) ?? []).filter((digest) => overlap(digest, span));
}
