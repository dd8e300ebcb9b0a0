import { join } from "node:path";
import { scrub } from "../../core/privacy/scrub/mod.ts";

const MINUTE_MS = 60_000;

/**
 * Writes visits of `minutes` each, which begin at the ISO time `at` or `ago` minutes before now. `screens` are
 * snapshots in turn, and `drafts` the states of one field. An item with `gap` is a gap with that reason. Returns the ids.
 */
export async function addVisits({ context }, items) {
  const text = (value) => value === undefined ? undefined : scrub(value);
  return (await context.store()).write((writer) =>
    items.map((item) => {
      const { at, ago, minutes = 1, gap, app: name = "Editor", id = name.toLowerCase(), title, url } = item;
      const { typed, selected, screens = [], drafts = [] } = item;
      const start = at ? Date.parse(at) : Date.now() - ago * MINUTE_MS;
      const end = start + minutes * MINUTE_MS;
      if (gap) return writer.addGap({ start, end, reason: gap });
      const place = {
        app: { id: text(id), name: text(name) },
        window: { title: text(title), url: text(url) },
      };
      const visit = writer.addVisit({ start, end, ...place });
      const element = { role: text("text_field"), label: text("Message") };
      const events = [
        { kind: "window.changed" },
        ...screens.map((screen) => ({ kind: "content.snapshot", text: text(screen) })),
        ...drafts.map((draft) => ({ kind: "text.committed", reason: "idle", element, text: text(draft) })),
        ...typed ? [{ kind: "text.committed", reason: "blur", element, text: text(typed) }] : [],
        ...selected ? [{ kind: "selection.changed", text: text(selected) }] : [],
      ];
      events.forEach((event, index) => writer.addEvent(visit, { ts: start + index, ...place, ...event }));
      return visit;
    })
  );
}

/** A time zone in which it is now about noon, so that the last few hours are all today. */
export function zoneAtNoon() {
  const west = new Date().getUTCHours() - 12;
  return `Etc/GMT${west < 0 ? "-" : "+"}${Math.abs(west)}`;
}

/** Puts an `xdg-open` that only takes notes on the PATH of `box`. Returns a function that lists what it was given. */
export function fakeOpener({ root, env }) {
  const folder = join(root, "opener");
  const notes = join(folder, "opened");
  Deno.mkdirSync(folder);
  Deno.writeTextFileSync(notes, "");
  Deno.writeTextFileSync(join(folder, "xdg-open"), `#!/bin/sh\necho "$1" >> "${notes}"\n`, { mode: 0o755 });
  env.PATH = `${folder}:${env.PATH}`;
  return () => Deno.readTextFileSync(notes).split("\n").filter(Boolean);
}
