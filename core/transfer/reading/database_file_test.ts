import assert from "node:assert/strict";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { dump, load, stretches, texts } from "../../../tests/support/records.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { damageBlock, DAY, seen, stored } from "../../../tests/support/stored.ts";
import { backup } from "../../operations/transfer/backup.ts";
import { importHistory } from "../../operations/transfer/import.ts";

async function twoDays() {
  const box = await stored();
  box.visit(0, 60, { title: "monday" }, seen(1, "first"));
  box.gap(60, DAY, "asleep");
  box.visit(DAY, DAY + 60, { title: "tuesday" }, seen(DAY + 1, "second"));
  return box;
}

Deno.test("a backup, or a data folder whose log is not yet folded in, imports whole and is left as it was", async () => {
  await using source = await twoDays();
  const { path } = await backup(source.context, { path: join(source.root, "copy") });
  const bytes = Deno.readFileSync(path);
  for (const from of [path, source.home]) {
    await using box = scratch();
    box.keys.restore(source.keys.own());
    assert.equal((await box.json("import", from)).events, 2);
    assert.deepEqual(await dump(box), await dump(source));
    assert.ok([...Deno.readDirSync(box.root)].every(({ name }) => !name.startsWith("daybook-import")));
  }
  assert.deepEqual(Deno.readFileSync(path), bytes);
});

Deno.test("a damaged history gives what can be read, and says what was lost", async () => {
  await using source = await twoDays();
  await using box = scratch();
  box.keys.restore(source.keys.own());
  damageBlock(source);
  const { problems } = await importHistory(box.context, { path: source.home });
  assert.match(problems.join(), /history\.db: is damaged: 1 events? could not be read$/);
  assert.deepEqual(await texts(box), ["second"]);
  assert.equal((await stretches(box)).length, 3);
});

Deno.test("a database that is another program's, or cannot be opened, says so", async () => {
  await using box = scratch();
  const path = join(box.root, "other.sqlite");
  const other = new DatabaseSync(path);
  other.exec("CREATE TABLE events (id)");
  other.close();
  assert.match((await importHistory(box.context, { path })).problems.join(), /not daybook's/);
  assert.match((await load(box, `SQLite format 3\0${"x".repeat(5000)}`)).problems.join(), /too damaged to open/);
});
