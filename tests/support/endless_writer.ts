/** Commits numbered events to the data folder given, and prints each number once it is committed, until it is killed. */

import { openTestStore } from "./store.ts";

const HOURS_APART = 3;
const store = openTestStore(Deno.args[0]);
const place = { app: { id: "editor", name: "Editor" }, window: { title: "notes" } };
for (let number = Number(Deno.args[1]);; number++) {
  const ts = number * HOURS_APART * 3_600_000;
  store.write((writer) => {
    const visit = writer.addVisit({ ...place, start: ts, end: ts + 1 });
    writer.addEvent(visit, { ...place, ts, kind: "content.snapshot", text: `shared line\n${number}` });
  });
  console.log(`${number}`);
}
