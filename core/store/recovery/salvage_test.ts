import assert from "node:assert/strict";
import { join } from "node:path";
import { connectTo, damageBlock, DAY, seen, stored, withSql } from "../../../tests/support/stored.ts";
import { salvage } from "./salvage.ts";

Deno.test("salvage goes on past a damaged block and a damaged page of visits", async () => {
  await using box = await stored();
  box.visit(0, 9, {}, seen(1, "lost"), seen(2, "lost too"));
  for (let at = 0; at < 200; at++) {
    box.visit(DAY + at, DAY + at + 1, { title: `${at} `.repeat(30) }, seen(DAY + at, `${at}`));
  }
  box.gap(10, 20, "idle");
  damageBlock(box);
  const page = withSql(
    box,
    (db) => db.value("SELECT pageno FROM dbstat WHERE name = 'visits' AND pagetype = 'leaf' LIMIT 1 OFFSET 1"),
  );
  const size = withSql(box, (db) => db.value("PRAGMA page_size"));
  box.store.close();
  const path = join(box.home, "history.db");
  Deno.writeFileSync(path, Deno.readFileSync(path).fill(0xff, (page - 1) * size, page * size));
  using db = connectTo(box.home);
  const { visit, gap, event, lost } = Object.groupBy(salvage(db), (item) => Object.keys(item)[0]);
  assert.ok(visit.length > 100 && visit.length < 201);
  assert.deepEqual([gap.length, event.length, lost], [1, 200, [{ lost: "some visits" }, { lost: "2 events" }]]);
});
