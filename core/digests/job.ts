/** A job: one digest or roll-up, from reading its sources to saving it. */

import { printable } from "../base/fence.ts";
import { readScope } from "../history/scope.ts";
import { merged } from "../base/spans.ts";
import { HOUR_MS } from "../base/time/mod.ts";
import { admitText } from "../privacy/admit_event.ts";
import type { Scrubbed } from "../privacy/scrub/mod.ts";
import { activityIn } from "./activity.ts";
import { builtinDigest } from "./builtin/digest.ts";
import { builtinRollUp } from "./builtin/roll_up.ts";
import { type Digest, formatDigest, windowDigests } from "./document.ts";
import { filesIn, writeDigestFile } from "./folder.ts";
import { Cancelled, type Job } from "./guard.ts";
import { appsOf, holdsRefused, Places, visitsIn } from "./places.ts";
import { bodyOf, type DigestDraft, sectionsOf, SUGGESTION } from "./sections.ts";
import { PRIOR_REACH_MS, type Slot } from "./slots.ts";
import { updateState } from "./state.ts";
import type { Brief } from "./writers/prompt.ts";

const MAX_TITLE_BYTES = 240;
const MAX_DESCRIPTION_BYTES = 600;

/** The draft of the chosen writer. `builtin` also supplies what another writer leaves out. */
async function drafted(job: Job, builtin: DigestDraft, brief: Brief): Promise<DigestDraft> {
  if (job.settings.digests.writer === "builtin") return builtin;
  return await (await import("./writers/mod.ts")).askWriter(job, brief, builtin);
}

function save(job: Job, slot: Slot, draft: DigestDraft, apps: string[], { prior, sources }: Brief): void {
  const { context: { home, now }, settings, guard } = job;
  const line = (text: string, maxBytes: number): Scrubbed =>
    admitText(printable(text).replace(/\s+/g, " ").trim(), { maxBytes, ours: true }).text;
  const text = formatDigest({
    ...slot,
    title: line(draft.title, MAX_TITLE_BYTES),
    description: line(draft.description, MAX_DESCRIPTION_BYTES),
    body: admitText(printable(bodyOf(draft.sections)), { ours: true }).text,
    apps,
    writer: settings.digests.writer,
    prior: prior?.id,
    sources: sources?.map(({ id }) => id),
  });
  guard.unlessCancelled(() => {
    const isThere = (digest: Digest): boolean => filesIn(home, digest).some(({ path }) => path === digest.path);
    if (!(sources ?? (prior ? [prior] : [])).every(isThere)) throw new Cancelled("a digest that it used was deleted");
    writeDigestFile(home, slot.id, text);
    updateState(home, (state) => {
      state.lastSuccess = new Date(now()).toISOString();
      delete state.failure;
    });
  });
}

/**
 * An earlier digest as a writer may be given it. If it may tell of something that has been excluded since, a built-in
 * digest of the rest stands in for it. Returns undefined if there is no rest.
 */
function asAllowed({ context, allowed }: Job, digest: Digest): Promise<Digest | undefined> {
  return readScope(context, { span: () => digest }, (scope) => {
    if (!holdsRefused(scope, digest, digest.apps, allowed)) return digest;
    const activity = activityIn(scope, allowed);
    if (!activity.places.length) return undefined;
    const { title, description, sections } = builtinDigest(activity, undefined, false);
    return { ...digest, title, description, body: bodyOf(sections), apps: appsOf(activity.places).map(({ id }) => id) };
  });
}

/** Writes the digest of a window. Returns false if it turns out to have nothing in it. */
export async function writeDigest(job: Job, slot: Slot): Promise<boolean> {
  const { context, allowed } = job;
  const activity = await readScope(context, { span: () => slot }, (scope) => activityIn(scope, allowed));
  if (!activity.places.length) return false;
  const near = windowDigests(context.home, { since: slot.since - PRIOR_REACH_MS, until: slot.since + HOUR_MS });
  const previous = near.findLast(({ until }) => until <= slot.since);
  const prior = previous && await asAllowed(job, previous);
  const maySuggest = !near.some(({ since, body }) => since > slot.since - HOUR_MS && sectionsOf(body).has(SUGGESTION));
  const brief = { slot, activity, prior, maySuggest };
  const draft = await drafted(job, builtinDigest(activity, prior, maySuggest), brief);
  save(job, slot, draft, appsOf(activity.places).map(({ id }) => id), brief);
  return true;
}

/** Writes the roll-up of a block from its digests. Returns false if it has none. */
export async function writeRollUp(job: Job, slot: Slot): Promise<boolean> {
  const { context, allowed } = job;
  const digests = windowDigests(context.home, slot);
  const sources = (await Promise.all(digests.map((digest) => asAllowed(job, digest)))).filter((source) => !!source);
  if (!sources.length) return false;
  const places = new Places();
  await readScope(context, { span: () => slot }, (scope) => {
    for (const span of merged(sources)) places.spend(span, visitsIn(scope, span, allowed));
  });
  const brief = { slot, sources, maySuggest: false };
  const draft = await drafted(job, builtinRollUp(sources, places.ranked()), brief);
  const apps = new Set([...appsOf(places.ranked()).map(({ id }) => id), ...sources.flatMap(({ apps }) => apps)]);
  // Those that were left out are named too, or the roll-up would stay due for ever.
  save(job, slot, draft, [...apps], { ...brief, sources: digests });
  return true;
}
