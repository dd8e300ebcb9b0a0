import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { seededRandom } from "../../../tests/support/history_generator.ts";
import { decryptedPages } from "../../../tests/support/pages.ts";
import { DAY, seen, stored, withSql } from "../../../tests/support/stored.ts";
import { erase } from "../../operations/erase/erase.ts";
import { historyPath } from "../mod.ts";
import { SLAB_TABLES } from "./schema.ts";

/** Every page of the file and of its log, decrypted. */
const allPages = (box) =>
  Buffer.concat(["", "-wal"].flatMap((suffix) => decryptedPages(historyPath(box.home) + suffix, box.keys.own())));

/** Some bytes from each slab of compressed text. */
const textSamples = (box) =>
  withSql(box, (db) => db.all("SELECT hex(substr(bytes, 20, 24)) AS hex FROM texts")).map(({ hex }) => hex)
    .filter((hex) => !hex.includes("0000"));

Deno.test("however rows were moved about before, an erase leaves no byte of its text in any page", async () => {
  await using box = await stored();
  const random = seededRandom(7);
  const noise = (most) => Array.from({ length: random() * most }, () => random().toString(36).slice(2)).join(" ");
  const word = (number) => `word${number}x`;
  const place = (number) => ({ app: `app ${word(number)}`, title: `${noise(number % 40 ? 9 : 300)} ${word(number)}` });
  const visits = box.store.write((writer) =>
    Array.from({ length: 600 }, (_, number) => {
      const at = Math.floor(number / 100) * DAY + number * 10;
      const [id] = box.visit(at, at + 5, place(number), seen(at, `${noise(30)} ${word(number)}`));
      writer.setPictureText(id, `${noise(400)} ${word(number)}`);
      return { id, number };
    })
  );
  const shuffled = visits.map((visit) => [random(), visit]).sort(([a], [b]) => a - b).map(([, visit]) => visit);
  box.store.write((writer) => {
    for (const { id, number } of shuffled) writer.updateVisit(id, { window: { title: place(number).title } });
  });
  box.clock.now = 7 * DAY;
  const before = textSamples(box);

  const [gone, kept] = [shuffled.slice(0, 30), shuffled.slice(30)];
  for (const { id } of gone) await erase(box.context, { id });
  const pages = allPages(box);
  assert.deepEqual(gone.filter(({ number }) => pages.includes(word(number))), []);
  assert.ok(kept.every(({ number }) => pages.includes(word(number))));
  const live = Buffer.concat(withSql(box, (db) => db.all("SELECT bytes FROM texts")).map(({ bytes }) => bytes));
  const replaced = before.filter((hex) => !live.includes(hex, "hex"));
  assert.ok(replaced.length > 20);
  assert.deepEqual(replaced.filter((hex) => pages.includes(hex, "hex")), []);

  // This is what the above rests on: a page of slabs has no room for an old copy.
  const sql = "SELECT max(unused) FROM dbstat WHERE name = ? AND pagetype = 'leaf' AND ncell > 0";
  for (const table of SLAB_TABLES) assert.ok((withSql(box, (db) => db.value(sql, table)) ?? 0) < 32, table);
});
