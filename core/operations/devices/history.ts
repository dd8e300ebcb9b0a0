/** Searching, listing and showing history on one device or on all. */

import type { Status } from "../../app/answers.ts";
import { check } from "../../base/check.ts";
import { UserError } from "../../base/errors.ts";
import type { Context } from "../../context.ts";
import { noteOn } from "../../devices/failure.ts";
import {
  bestFirst,
  interleave,
  type Item,
  mergeFrames,
  newestFirst,
  onDevice,
  readPlaces,
} from "../../devices/merge.ts";
import { type DeviceTime, shareTime } from "../../devices/time.ts";
import type { Answer, DeviceNote, FindAnswer, Paging, QueryAnswer, ShowAnswer } from "../../history/answers.ts";
import { fillPage } from "../../history/paging/mod.ts";
import { tally } from "../../history/reports/tally.ts";
import { parseDomain } from "../../privacy/rules/address.ts";
import type { Highlights } from "../history/marks.ts";
import { ask, choose, chooseOne, gather, type Gathered, type Target } from "./reach.ts";
import { type AnswerOf, type InputOf, load } from "./table.ts";

export type Listing = "query" | "find" | "search" | "timeline";

const SIMILAR_HITS = 3;

/** What the answers of the listings have between them. */
type Page = Answer & Paging & Partial<Pick<FindAnswer, "order" | "corrected" | "missing">> & {
  events?: Item[];
  visits?: Item[];
  similar?: QueryAnswer["similar"];
  marks?: Highlights;
  cursors: string[];
  totalSeconds?: number;
  time?: DeviceTime;
};

/** A word is missing only if no device has it. */
function notesOn(answers: Pick<Page, "corrected" | "missing">[]): Pick<Page, "corrected" | "missing"> {
  const corrections = answers.flatMap(({ corrected = [] }) => corrected);
  const corrected = [...new Map(corrections.map((pair) => [`${pair.from} ${pair.to}`, pair])).values()];
  const missing = answers[0]!.missing?.filter((word) => answers.every(({ missing }) => missing?.includes(word))) ?? [];
  return { ...corrected.length > 0 && { corrected }, ...missing.length > 0 && { missing } };
}

function similarIn({ answers }: Gathered<Page>): Page["similar"] {
  const events = answers.flatMap(({ device, answer }) =>
    answer.similar?.events.map((hit) => onDevice(device, hit)) ?? []
  );
  if (!events.length) return undefined;
  const notes = notesOn(answers.flatMap(({ answer }) => answer.similar ?? []));
  return { events: events.sort(bestFirst).slice(0, SIMILAR_HITS), ...notes };
}

/** A timeline's cursor carries its total, since the devices that have run out are not asked again. */
const TOTAL_MARK = "@";

/** The total of a timeline's first page, in which a moment that was spent on two devices counts once. */
function totalOf({ answers }: Gathered<Page>, { site, title, project }: InputOf<"timeline">): number | undefined {
  if (answers.length === 1) return answers[0]!.answer.totalSeconds;
  const { stretches } = shareTime(answers.map(({ device, answer }) => ({ device, answer: answer.time! })));
  return tally(stretches, { title: title?.trim(), project: project?.trim(), site: site && parseDomain(site) })
    .totalSeconds;
}

function mergePages(
  gathered: Gathered<Page>,
  { limit, maxChars, totalSeconds }: { limit: number; maxChars?: number; totalSeconds?: number },
): object {
  const key = totalSeconds === undefined ? "events" : "visits";
  const answers = gathered.answers.map(({ answer }) => answer);
  const { order, marks } = answers[0]!;
  const pages = gathered.answers.map(({ device, answer }) => ({ ...answer, device, items: answer[key]! }));
  const leftOut = gathered.unanswered.map(({ device }) => device);
  const { candidates, more } = interleave(pages, order === "best" ? bestFirst : newestFirst, leftOut);
  const frame = {
    ...totalSeconds !== undefined && { totalSeconds },
    ...mergeFrames(gathered, maxChars),
    ...order && { order },
    ...notesOn(answers),
    ...marks && { marks: answers.flatMap(({ marks }) => marks!) },
  };
  const ending = totalSeconds === undefined ? "" : TOTAL_MARK + Math.round(totalSeconds);
  const offered = candidates.map(({ item, cursor }) => ({ item, cursor: () => cursor() + ending }));
  // A candidate to spare gives the page a cursor, and is itself never shown.
  if (more) offered.push(offered.at(-1)!);
  const { items, page } = fillPage(offered, {
    frame,
    limit: Math.min(limit, candidates.length),
    maxChars,
    chars: Infinity,
  });
  const wasCut = answers.some(({ limited, next }) => limited && !next);
  const answer = { ...frame, ...page, limited: page.limited || wasCut, [key]: items };
  const fuller = { ...answer, similar: items.length ? undefined : similarIn(gathered) };
  return fuller.similar && JSON.stringify(fuller).length <= (maxChars ?? Infinity) ? fuller : answer;
}

/**
 * Gives a page of a listing for any budget. The devices are asked only once, however often the page is fitted again.
 * A device that fails stays out of the later pages too, where its items would come out of order.
 */
export function listingAcross<Name extends Listing>(
  context: Context,
  device: string,
  name: Name,
  input: InputOf<Name>,
): (maxChars?: number) => Promise<AnswerOf<Name>> {
  const chosen = choose(context, device);
  const [position, carried] = input.cursor?.split(TOTAL_MARK) ?? [];
  const places = position === undefined ? undefined : readPlaces(position, chosen.map(({ name }) => name));
  const targets = chosen.filter(({ name }) => !places || places.get(name));
  const earlier = [...places ?? []].filter(([, cursor]) => !cursor)
    .map(([name]) => noteOn(name, "failed on an earlier page. Ask again without a cursor to include it."));
  if (!targets.length) throw new UserError("cursor: it is not one that an earlier answer gave.");
  const needsTime = name === "timeline" && !places && targets.length > 1;
  async function pageOf(target: Target, maxChars?: number): Promise<Page> {
    const { since, until, app } = input;
    const [page, time] = await Promise.all([
      ask(context, target, name, { ...input, maxChars, cursor: places?.get(target.name) }),
      needsTime ? ask(context, target, "deviceTime", { since, until, app, usual: "1h" }) : undefined,
    ]);
    return { ...page as object as Page, time };
  }
  let asking: Promise<Gathered<Page>> | undefined;
  return async (maxChars) => {
    const { limit } = check((await load(name)).input, input) as { limit: number };
    asking ??= gather(targets, (target) => pageOf(target, maxChars));
    const { answers, unanswered } = await asking;
    const gathered = { answers, unanswered: [...earlier, ...unanswered] };
    const totalSeconds = name !== "timeline" ? undefined : places ? Number(carried) || 0 : totalOf(gathered, input);
    return mergePages(gathered, { limit, maxChars, totalSeconds }) as AnswerOf<Name>;
  };
}

/** One event or visit of one device. */
export async function showOn(context: Context, device: string, input: InputOf<"show">): Promise<ShowAnswer> {
  const target = chooseOne(context, device);
  const { cursors: _, ...answer } = await ask(context, target, "show", input) as ShowAnswer & { cursors?: unknown };
  if ("event" in answer) return { ...answer, event: onDevice(target.name, answer.event) };
  const events = answer.events.map((hit) => onDevice(target.name, hit));
  return { ...answer, visit: onDevice(target.name, answer.visit), events };
}

export interface StatusAcross {
  devices: (Status & { device: string })[];
  unanswered?: DeviceNote[];
}

export async function statusAcross(context: Context, device: string): Promise<StatusAcross> {
  const { answers, unanswered } = await gather(choose(context, device), (target) => ask(context, target, "status", {}));
  return {
    devices: answers.map(({ device, answer }) => ({ device, ...answer })),
    ...unanswered.length > 0 && { unanswered },
  };
}
