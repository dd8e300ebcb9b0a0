/** Five questions about a week's work, each of which one call of at most 4 KB must answer. */

import { DAY_MS, HOUR_MS, startOfDay } from "../../core/base/time/mod.ts";
import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";
import { addWorkWeek } from "../support/work_week.ts";
import { connect } from "./client.ts";
import { answer } from "./questions.ts";

const MAX_BYTES = 4000;
const WEEK = { since: "7d" };
const report = (input) => (call) => call("get_time_report", { ...WEEK, ...input });
const recap = (input) => (call) => call("get_recap", input);

const QUESTIONS = [
  ["How long did I spend on shop this week?", report({ project: "shop" }), () => /^10h by project/],
  ["How long was I on the tracker?", report({ by: "site", site: "tracker.example" }), () => /^1h 40m by site/],
  ["What is my timesheet for the week?", report({ by: "day,project" }), () => /(?:: shop 2h, blog 45m[^]*){5}/],
  [
    "What do I say at the stand-up?",
    recap({ since: "yesterday" }),
    () =>
      /shop[^]*Round shipping once[^]*fixed: `npm test shipping`[^]*Still failing: `hugo build`[^]*ready for review/,
  ],
  ["Where did I leave off?", recap(WEEK), () => /┆ - Left off at: \*\*blog\*\*, about-shipping\.md/],
];

/** Asks them of five scripted days up to yesterday, which follow on `days` of generated history. */
export async function askAboutTime({ days, seed }) {
  await using box = scratch({ env: { TZ: Intl.DateTimeFormat().resolvedOptions().timeZone } });
  const starts = [-5, -4, -3, -2, -1].map((shift) => startOfDay(Date.now(), shift) + 9 * HOUR_MS);
  fillHistory(box.home, { days, seed, end: starts[0] - DAY_MS / 2 });
  addWorkWeek(await box.context.store(), starts);
  await using agent = await connect(box, { scopes: ["activity.read"] });
  const rows = [];
  for (const question of QUESTIONS) {
    const { calls, bytes, found } = await answer(agent, question);
    rows.push({ question: question[0], found: Number(found && bytes <= MAX_BYTES), calls: calls.length, bytes });
  }
  return rows;
}
