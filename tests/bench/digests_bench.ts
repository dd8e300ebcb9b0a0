/** The built-in writer and the reading of digests, on a short history and on one ten times as long. */

import { listDigests } from "../../core/operations/digests/list.ts";
import { runDigests } from "../../core/operations/digests/run.ts";
import { erase } from "../../core/operations/erase/erase.ts";
import { updateSettings } from "../../core/settings/file.ts";
import { fillHistory } from "../support/history_generator.ts";
import { scratch } from "../support/scratch.ts";

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const rows = {};
for (const days of [3, 30]) {
  await using box = scratch();
  const { context, home } = box;
  await fillHistory(home, { days, seed: 11, end: Date.now() });
  updateSettings(home, (settings) => settings.enabled = settings.digests.enabled = true);
  let count = 0;
  const writing = await timed(async () => {
    for (let more = 1; more; count += more) more = (await runDigests(context)).written.length;
  });
  const figures = {
    "digests written": count,
    "write one (ms)": writing / count,
    "scheduled run, nothing due (ms)": await timed(() => runDigests(context, { scheduled: true })),
    "list 50 (ms)": await timed(() => listDigests(context, {})),
    "search all (ms)": await timed(() => listDigests(context, { text: "in no digest" })),
    "erase a text, digests included (ms)": await timed(() => erase(context, { matching: "in no digest" })),
  };
  for (const [name, figure] of Object.entries(figures)) (rows[name] ??= {})[`${days} days`] = Math.round(figure);
}
console.table(rows);
