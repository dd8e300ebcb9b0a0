/** The built-in writer: it needs no model, and says only what the history shows. */

import type { GapSpan } from "../../history/reports/gaps.ts";
import { MINUTE_MS, SECOND_MS } from "../../base/time/mod.ts";
import { counted, listed } from "../../base/wording.ts";
import type { Activity, Seen } from "../activity.ts";
import type { Digest } from "../document.ts";
import * as part from "../sections.ts";
import { runsOf } from "./reported_commands.ts";
import { type Commit, commitsOf } from "./commits.ts";
import * as findings from "./findings.ts";
import { suggestion } from "./habits.ts";
import { cite, code, lasting, named, plain, quoted } from "./phrases.ts";
import { appsClause, appsList, placesList, timeSentence, titleOf } from "./time.ts";

const MOST_PLACES = 8;
const NAMED_IN_SUMMARY = 2;
const COMMAND_CHARS = 60;
const PRIOR_CHARS = 300;
const AWAY = ["idle", "locked", "asleep"];

function placesOf(events: Seen[]): string {
  const names = [...new Set(events.map(({ place }) => named(place)))];
  return listed(names.length > NAMED_IN_SUMMARY + 1 ? [...names.slice(0, NAMED_IN_SUMMARY), "elsewhere"] : names);
}

function writingSentence(written: Seen[]): string {
  const sent = written.filter(({ sent }) => sent);
  const kept = written.filter(({ reason, place }) => reason !== "cleared" && !sent.some((one) => one.place === place));
  const deeds = [
    sent.length && `sent ${counted(sent.length, "message")} in ${placesOf(sent)}`,
    kept.length && `wrote in ${placesOf(kept)}`,
  ].filter(Boolean);
  return deeds.length ? `You ${deeds.join(", and ")}.` : "";
}

function commandsSentence(commands: findings.Command[]): string {
  const some = (chosen: findings.Command[]): string =>
    listed(chosen.slice(-NAMED_IN_SUMMARY).map(({ text }) => code(text, COMMAND_CHARS)));
  const mended = commands.filter(({ mended }) => mended);
  const failed = commands.filter(({ last }) => last.error);
  const outcomes = [
    mended.length && `${some(mended)} gave an error and later ran without one`,
    failed.length && `${some(failed)} ended in an error`,
  ].filter(Boolean);
  if (commands.length === 1 && !outcomes.length) return `You ran ${some(commands)}.`;
  return commands.length ? `${[`You ran ${counted(commands.length, "command")}`, ...outcomes].join("; ")}.` : "";
}

function commitsSentence(commits: Commit[]): string {
  const newest = commits.slice(-NAMED_IN_SUMMARY).map(({ subject, seen }) => quoted(subject) + cite(seen.id));
  const earlier = commits.length > newest.length ? [`${commits.length - newest.length} more`] : [];
  return commits.length ? `You committed ${listed([...newest, ...earlier])}.` : "";
}

/** A gap's other reasons would tell an agent that something was excluded, and the reader nothing of their work. */
function awaySentence(gaps: GapSpan[]): string {
  const away = gaps.filter(({ reason }) => AWAY.includes(reason)).reduce((sum, gap) => sum + gap.until - gap.since, 0);
  return away >= MINUTE_MS ? `You were away for ${lasting(away / SECOND_MS)}.` : "";
}

/** The section that gathers the ids cited in `sections`. */
export function citationsOf(sections: part.Sections, fallback: number[] = []): string {
  const own = [...sections].filter(([heading]) => heading !== part.PRIOR).map(([, text]) => text);
  const cited = part.citedIn(own.join("\n").replace(/(`+).*?\1/g, ""));
  return (cited.length ? cited : fallback).sort((a, b) => a - b).map((id) => `[${id}]`).join(" ");
}

/** Only the prior context comes from `prior`, so that an erase can take it out again. */
export function builtinDigest(activity: Activity, prior: Digest | undefined, maySuggest: boolean): part.DigestDraft {
  const { places, gaps, events, last } = activity;
  const written = findings.writtenIn(activity);
  const runs = runsOf(activity);
  const commands = findings.commandsOf(runs);
  const faults = findings.faultsOf(activity, runs);
  const summary = [
    timeSentence(places),
    writingSentence(written),
    commandsSentence(commands),
    commitsSentence(commitsOf(activity, runs)),
    awaySentence(gaps),
    last && places.length > 1 && `You ended on ${named(last)}.`,
  ];
  const sections: part.Sections = new Map([
    [part.SUMMARY, summary.filter(Boolean).join(" ")],
    [part.PRIOR, prior?.title ? `Before this: ${plain(prior.title, PRIOR_CHARS)}.` : ""],
    [part.TIME, appsList(places)],
    [part.PLACES, placesList(places, MOST_PLACES)],
    [part.WRITTEN, findings.writtenList(written)],
    [part.COMMANDS, findings.commandsList(commands)],
    [part.ERRORS, findings.faultsList(faults)],
    [part.NAMES, findings.namesList(activity, runs, faults)],
    [part.OPEN, findings.openList(activity, commands)],
    [part.SUGGESTION, maySuggest ? suggestion(runs, events) : ""],
  ]);
  sections.set(part.CITATIONS, citationsOf(sections, places.slice(0, MOST_PLACES).flatMap(({ visit }) => visit ?? [])));

  const sent = written.filter(({ sent }) => sent).length;
  const deeds = [
    sent && `sent ${counted(sent, "message")}`,
    commands.length && `ran ${counted(commands.length, "command")}`,
    faults.length && `saw ${counted(faults.length, "error")}`,
  ].filter((deed) => deed !== 0);
  const description = `${appsClause(places)}.${deeds.length ? ` You ${listed(deeds)}.` : ""}`;
  return { title: titleOf(places), description, sections };
}
