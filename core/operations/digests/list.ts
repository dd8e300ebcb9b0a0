/** Reading and deleting digests. */

import { dirname } from "node:path";
import * as z from "zod";
import { UserError } from "../../base/errors.ts";
import type { Answer, Paging } from "../../history/answers.ts";
import { limitInput, pageInputs, rangeInputs } from "../history/inputs.ts";
import { cut, readNumbers, writeCursor } from "../../history/paging/mod.ts";
import { MAX_PATTERN_CHARS, type ReadScope, readScope, spanAsked } from "../../history/scope.ts";
import { localIso } from "../../base/time/mod.ts";
import { operation } from "../operation.ts";
import { readSettings } from "../../settings/file.ts";
import { holds, needleOf } from "../../store/mod.ts";
import { type Digest, readDigest } from "../../digests/document.ts";
import { type Filed, filesIn, whileDigestsStand } from "../../digests/folder.ts";
import { withoutPrior } from "../../digests/sections.ts";
import { overlap, type SlotKind, slotNamed } from "../../digests/slots.ts";
import { dismissDigest } from "../../digests/removal.ts";

/** Under a budget, a title or description is cut to this length. */
const NAME_CHARS = 400;

/** A digest or roll-up in an answer. */
export interface Listed {
  id: string;
  kind: SlotKind;
  start: string;
  end: string;
  title: string;
  description: string;
  /** The ids of the apps that were seen. */
  apps: string[];
  writer: string;
  edited: boolean;
  path: string;
  /** Markdown. */
  text: string;
  /** `text` is only a part. The pages before and after have the rest. */
  excerpt?: true;
}

/** Newest first, and a roll-up before the digests of its block. */
export interface DigestsAnswer extends Pick<Answer, "untrusted" | "range">, Paging {
  enabled: boolean;
  digests: Listed[];
}

function fileNamed(home: string, id: string): Filed | undefined {
  const slot = slotNamed(id);
  return slot && filesIn(home, slot).find((file) => file.id === id && !file.copy);
}

/** The digest that `typed` names, by its id or its path. Throws a UserError if there is none. */
function findDigest(home: string, typed: string): Digest {
  const id = typed.trim().replace(/^\[|\]$|\.md$/g, "").split(/[/\\]/).slice(-2).join("/").replace(/z$/, "Z");
  const file = fileNamed(home, id);
  const digest = file && readDigest(file);
  if (digest) return digest;
  throw new UserError(`There is no digest "${cut(typed, NAME_CHARS)}". \`daybook digests\` prints their ids.`);
}

/** Whether all that the digest was made from lies within a grant. An edit may have brought in any app. */
function isWithin({ earliest, apps }: ReadScope, digest: Digest): boolean {
  return digest.since >= earliest && (!apps || !digest.edited && digest.apps.every((id) => apps.has(id)));
}

/** The digest as far as the scope's grant lets it be seen. */
function asGranted(scope: ReadScope, digest: Digest): Digest | undefined {
  if (!isWithin(scope, digest)) return undefined;
  if (!scope.apps && scope.earliest === -Infinity) return digest;
  const file = fileNamed(scope.home, digest.prior ?? "");
  const prior = file && readDigest(file);
  if (prior && isWithin(scope, prior)) return digest;
  // A model may have woven the digest before into any sentence.
  return digest.prior && digest.writer !== "builtin" ? undefined : { ...digest, body: withoutPrior(digest.body) };
}

function listed({ id, kind, since, until, title, description, apps, writer, edited, path, body }: Digest): Listed {
  const start = new Date(since).toISOString();
  const end = new Date(until).toISOString();
  return { id, kind, start, end, title, description, apps, writer, edited, path, text: body };
}

/** A number that grows with time, and tells a roll-up from the last window of its block. */
const rankOf = ({ kind, since, until }: Filed): number => kind === "6h" ? until - 1 : since;

const input = z.strictObject({
  ...rangeInputs("all"),
  kind: z.string().trim().toLowerCase().pipe(z.enum(["15m", "10m", "6h"])).optional()
    .describe("15m for the digests of single windows, or 6h for the roll-ups of six hours."),
  text: z.string().trim().max(MAX_PATTERN_CHARS).optional().describe("Only those that hold this literal text."),
  limit: limitInput,
  ...pageInputs,
});

/** The digests of a scope from `rank` down, each with the rank that resumes at it. */
function* matching(scope: ReadScope, asked: z.output<typeof input>, rank: number): Generator<[number, Listed]> {
  const needle = asked.text && needleOf(asked.text.replaceAll("\\", ""));
  const matches = (text: string): boolean => !needle || holds(text.replaceAll("\\", ""), needle);
  const files = filesIn(scope.home, scope.span)
    .filter((file) => !file.copy && rankOf(file) <= rank)
    .filter(({ kind }) => !asked.kind || (asked.kind === "6h") === (kind === "6h"));
  for (const file of files.sort((a, b) => rankOf(b) - rankOf(a))) {
    const stored = readDigest(file, matches);
    const digest = stored && overlap(stored, scope.span) ? asGranted(scope, stored) : undefined;
    if (digest && matches([digest.title, digest.description, digest.body].join("\n"))) {
      yield [rankOf(file), listed(digest)];
    }
  }
}

/** The digests and roll-ups that touch a range. One that is longer than `maxChars` goes on over several pages. */
export const listDigests = operation(input, (context, asked): Promise<DigestsAnswer> => {
  const [since, until, rank = Infinity, offset = 0] = asked.cursor === undefined ? [] : readNumbers(asked.cursor, 4);
  const span = (now: number) => since === undefined ? spanAsked(asked, now, 0) : { since, until: until! };
  return readScope(context, { span }, (scope) => {
    const range = { since: localIso(scope.span.since), until: localIso(scope.span.until) };
    const { enabled } = readSettings(scope.home).digests;
    const answer = (digests: Listed[], ...resume: number[]): DigestsAnswer => {
      const next = resume.length > 0 && { next: writeCursor([scope.span.since, scope.span.until, ...resume]) };
      return { untrusted: true, range, enabled, count: digests.length, limited: Boolean(next), ...next, digests };
    };
    const digests: Listed[] = [];
    let room = (asked.maxChars ?? Infinity) - JSON.stringify(answer([], scope.span.until, scope.span.until)).length;
    for (const [at, whole] of matching(scope, asked, rank)) {
      const from = at === rank ? offset : 0;
      const digest = from ? partOf(whole, from, Infinity) : whole;
      room -= JSON.stringify(digest).length + 1;
      if (digests.length === asked.limit || (digests.length && room < 0)) return answer(digests, at, 0);
      const part = room < 0 ? partOf(whole, from, digest.text.length + room) : digest;
      digests.push(part);
      if (part.text.length < digest.text.length) return answer(digests, at, from + part.text.length);
    }
    return answer(digests);
  });
});

/** About `chars` of the digest's text from `from` on, ending with a line where it can. */
function partOf(digest: Listed, from: number, chars: number): Listed {
  const rest = digest.text.slice(from);
  const head = rest.slice(0, Math.max(chars, NAME_CHARS)).replace(/\p{Surrogate}$/u, "");
  const text = head === rest ? rest : head.slice(0, head.lastIndexOf("\n") + 1) || head;
  const description = cut(digest.description, NAME_CHARS);
  return { ...digest, title: cut(digest.title, NAME_CHARS), description, text, excerpt: true };
}

/** Opens the folder that holds a digest in the file manager. */
export const revealDigest = operation(z.strictObject({ id: z.string() }), async (context, { id }) => {
  const { path } = findDigest(context.home, id);
  await (await context.platform()).openExternal(dirname(path));
  return { path };
});

export const deleteDigest = operation(
  z.strictObject({ id: z.string() }),
  ({ home }, { id }) => whileDigestsStand(home, () => dismissDigest(home, findDigest(home, id))),
);
