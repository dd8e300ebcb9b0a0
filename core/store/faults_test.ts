import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { damageBlock, DAY, iso, seen, stored, withSql } from "../../tests/support/stored.ts";
import { erase } from "../operations/erase/erase.ts";
import { query } from "../operations/history/query.ts";
import { prune } from "../operations/erase/retention.ts";
import { recoverHistory } from "./recovery/recovery.ts";
import { PAGE_BYTES } from "./file/schema.ts";
import { OpenHistory } from "./file/open_history.ts";
import { storeOn } from "./store.ts";
import { openTestStore } from "../../tests/support/store.ts";

const WRITER = fileURLToPath(new URL("../../tests/support/endless_writer.ts", import.meta.url));

/** Runs the writer from the number `first`, calls `meanwhile` after its first commit, and kills it. Gives what it committed. */
async function killWriter(home, first, meanwhile) {
  const child = new Deno.Command(Deno.execPath(), { args: ["run", "-A", WRITER, home, `${first}`], stdout: "piped" })
    .spawn();
  let output = "";
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    if (!output) {
      await meanwhile();
      child.kill("SIGKILL");
    }
    output += chunk;
  }
  await child.status;
  return output.split("\n").slice(0, -1);
}

Deno.test("a writer killed 100 times loses nothing that it committed", async () => {
  await using box = await stored();
  const committed = [];
  for (let round = 0; round < 100; round++) {
    const pause = () => new Promise((resolve) => setTimeout(resolve, round % 10 * 4));
    committed.push(...await killWriter(box.home, round * 10_000, pause));
  }
  const kept = new Set(box.texts());
  assert.ok(committed.length >= 100);
  assert.deepEqual(committed.filter((number) => !kept.has(`shared line\n${number}`)), []);
  assert.equal(box.store.visits().toArray().length, kept.size);
  assert.equal(box.store.isDamaged(), false);
});

Deno.test("a backup taken during writes opens, and never replaces a file", async () => {
  await using box = await stored();
  const copy = join(box.root, "history.db");
  await killWriter(box.home, 0, () => box.store.backup(copy));
  assert.throws(() => box.store.backup(copy), /exists already/);
  const restored = openTestStore(box.root, { keys: box.keys });
  assert.deepEqual([restored.isDamaged(), restored.events().next().value.text], [false, "shared line\n0"]);
  restored.close();
});

Deno.test("the log stays bounded while a reader stays connected", async () => {
  await using box = await stored();
  const reader = openTestStore(box.home);
  for (let at = 0; at < 1500; at++) {
    box.visit(at, at + 1, {}, seen(at, `line ${at}`));
    if (at % 100 === 0) reader.events().next();
  }
  assert.ok(Deno.statSync(join(box.home, "history.db-wal")).size < 5e6);
  reader.close();
});

Deno.test("a second writer is told that the store is busy", async () => {
  await using box = await stored();
  const impatient = openTestStore(box.home, { busyMs: 1 });
  box.store.write(() => assert.throws(() => impatient.write(() => {}), { fault: "busy" }));
  assert.equal(impatient.write(() => "done"), "done");
  impatient.close();
});

Deno.test("a full disk is named, and writing resumes when there is room", async () => {
  let file;
  await using box = await stored(({ home, keys }) => storeOn(file = new OpenHistory(home, { keys })));
  box.visit(0, 1, {}, seen(0, "before"));
  const limit = (pages) => file.use((db) => db.get(`PRAGMA max_page_count = ${pages}`));
  limit(1);
  const long = "long ".repeat(5000);
  assert.throws(() => box.visit(1, 2, {}, seen(1, long)), { fault: "full", message: /disk is full/ });
  limit(1e6);
  box.visit(2, 3, {}, seen(2, long));
  assert.deepEqual(box.texts(), ["before", long]);
  file.close();
});

Deno.test("a damaged file is reported and kept, and recording goes on once it is set aside", async () => {
  await using box = await stored();
  box.visit(0, 1, {}, seen(0, "before"));
  box.store.close();
  const path = join(box.home, "history.db");
  const damaged = Deno.readFileSync(path).fill(7, 100, 4096);
  Deno.writeFileSync(path, damaged);
  assert.throws(() => box.visit(1, 2, {}), { fault: "damaged" });
  await assert.rejects(query(box.context, {}), /is damaged/);
  const { kept } = recoverHistory(box.home, box.keys);
  box.visit(2, 3, {}, seen(2, "after"));
  assert.deepEqual([box.texts(), Deno.readFileSync(kept)], [["before", "after"], damaged]);
  await erase(box.context, { matching: "before" });
  assert.throws(() => Deno.statSync(kept), Deno.errors.NotFound);
});

Deno.test("a damaged block costs a search only its own events, and can be given up", async () => {
  await using box = await stored();
  box.clock.now = 2 * DAY;
  box.visit(0, 9, {}, seen(1, "needle one"), seen(5, "needle two"));
  box.visit(DAY, DAY + 5, {}, seen(DAY, "needle three"));
  damageBlock(box);
  const { events, warning } = await query(box.context, { text: "needle" });
  assert.deepEqual(events.map(({ text }) => text), ["needle three"]);
  assert.match(warning, /damaged/);
  assert.throws(() => box.texts(), { fault: "damaged" });
  box.clock.now = DAY + 3;
  await prune(box.context, { options: { retentionDays: 1 } });
  const [since, until] = [iso(1), iso(5.001)];
  await assert.rejects(
    erase(box.context, { matching: "needle" }),
    /daybook recover/,
  );
  await erase(box.context, { since, until });
  assert.deepEqual(box.texts(), ["needle three"]);
});

/** A history with "needle" in a sealed block and in the open one. It is closed, so that its file can be changed. */
async function needles() {
  const box = await stored();
  box.clock.now = 2 * DAY;
  box.visit(0, 9, {}, seen(1, "needle one"), seen(5, "hay"));
  box.visit(DAY, DAY + 5, {}, seen(DAY, "needle two"));
  box.store.close();
  return box;
}

Deno.test("an erase by text misses nothing when a filter is lost or cut short", async () => {
  for (const damage of ["DELETE FROM filters", "UPDATE filters SET bytes = zeroblob(100)"]) {
    await using box = await needles();
    withSql(box, (db) => db.run(damage));
    assert.equal((await erase(box.context, { matching: "needle", dryRun: true })).events, 2);
    await erase(box.context, { matching: "needle" });
    assert.deepEqual(box.texts(), ["hay"]);
  }
});

Deno.test("with a filter zeroed on disk, an erase by text counts all, and stops until the history is recovered", async () => {
  await using box = await needles();
  const page = withSql(box, (db) => db.value("SELECT rootpage FROM sqlite_schema WHERE name = 'filters'"));
  const path = join(box.home, "history.db");
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0, (page - 1) * PAGE_BYTES + 200, page * PAGE_BYTES - 200));
  assert.equal((await erase(box.context, { matching: "needle", dryRun: true })).events, 2);
  await assert.rejects(erase(box.context, { matching: "needle" }), /daybook recover/);
  box.store.close();
  recoverHistory(box.home, box.keys);
  await erase(box.context, { matching: "needle" });
  assert.deepEqual(box.texts(), ["hay"]);
});
