/** A scratch history with digests on, and stand-ins for writers. */

import { join } from "node:path";
import { filesIn } from "../../core/digests/folder.ts";
import { runDigests } from "../../core/operations/digests/run.ts";
import { readText } from "../../core/base/files.ts";
import { updateSettings } from "../../core/settings/file.ts";
import { event, load, T0, visit } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { ALL_TIME } from "../../core/model.ts";

export const WINDOW_S = 900;
export const DAY = "2026-01-05";

/** A visit of two minutes in the nth window after T0, in which `text` is typed. */
export function work(n, text, { app = "Editor", title = `Page ${n}` } = {}) {
  const from = n * WINDOW_S + 60;
  return [visit(n + 1, from, from + 120, app, title), typed(from + 30, app, title, text, { visit: n + 1 })];
}

export const typed = (seconds, app, title, text, { label = undefined, ...more } = {}) =>
  event(seconds, app, title, text, {
    kind: "text.committed",
    reason: "blur",
    element: { role: "text_area", label },
    ...more,
  });

/** A `scratch()` that holds `records`, at `clock.seconds` after T0. Its command line runs by the real clock. */
export async function digestBox(records, { seconds = 7200, digests = {}, ...options } = {}) {
  const clock = { seconds };
  const box = scratch({ now: () => T0 + clock.seconds * 1000, ...options });
  const set = (values) => updateSettings(box.home, (settings) => Object.assign(settings.digests, values));
  updateSettings(box.home, (settings) => Object.assign(settings, { enabled: true, retentionDays: 36_500 }));
  set({ enabled: true, ...digests });
  await load(box, records);
  const path = (name) => join(box.home, "digests", name.includes("/") ? name : join(DAY, name)) + ".md";
  return {
    ...box,
    clock,
    set,
    path,
    write: (options) => runDigests(box.context, options),
    /** The names of the digests, oldest first. */
    names: () => filesIn(box.home, ALL_TIME).map(({ id }) => id.replace(`${DAY}/`, "")).sort(),
    read: (name) => Deno.readTextFileSync(path(name)),
    edit: (name, more) => Deno.writeTextFileSync(path(name), more, { append: true }),
    /** Makes a shell script the writer. In it, $BOX is a folder for what it wants to tell the test. */
    writer: (script) => set({ writer: "command", command: ["sh", "-c", `BOX='${box.root}'; ${script}`] }),
    told: (name) => readText(join(box.root, name)),
  };
}

/** What stands under a heading. */
export const section = (text, heading) => text.split(`## ${heading}\n\n`)[1]?.split("\n## ")[0].trim();
