/** Generated days with the events of the shell hook, the editor's extension and OCR among them. */

import { SECOND_MS } from "../../core/base/time/mod.ts";
import { generateHistory, seededRandom, writeDay } from "../support/history_generator.ts";
import { openTestStore } from "../support/store.ts";

const FAILING = 0.15;
const SCREEN_ROWS = 50;
/** What Firefox shows is taken for a window that gives no text. */
const READ_BY_OCR = "firefox-esr";

function commandAfter({ ts, app, window }, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const folder = window.title.split("/").at(-1);
  const file = `lib/${folder}_${Math.floor(random() * 40)}.py`;
  const text = pick(["make test", "git status", `pytest ${file}`, `rg total ${file}`, `git commit -m "Mend ${file}"`]);
  const [exit, durationMs] = [Number(random() < FAILING), Math.floor(random() * SECOND_MS)];
  const cwd = `/home/dev/src/${folder}`;
  return { ts: ts + SECOND_MS, kind: "command.ran", source: "shell", app, window, text, exit, durationMs, cwd };
}

function withSource(event, random) {
  const { app, window, kind, text } = event;
  if (app.id === "code" && text) {
    const [file, workspace] = window.title.split(" - ");
    return { ...event, source: "editor", file: `/home/dev/src/${workspace}/${file}`, workspace, branch: "main" };
  }
  if (kind !== "content.snapshot") return event;
  if (app.id === READ_BY_OCR) return { ...event, source: "ocr", text: text.split("\n").slice(-SCREEN_ROWS).join("\n") };
  return app.id === "xfce4-terminal" ? [event, commandAfter(event, random)] : event;
}

/** Like `fillHistory`. */
export function fillWithSources(home, { days, seed }) {
  const random = seededRandom(seed);
  const store = openTestStore(home);
  for (const day of generateHistory({ days, seed })) {
    for (const visit of day.visits) visit.events = visit.events.flatMap((event) => withSource(event, random));
    writeDay(store, day);
  }
  store.close();
}
