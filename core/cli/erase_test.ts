import assert from "node:assert/strict";
import { event, load, texts } from "../../tests/support/records.ts";
import { scratch } from "../../tests/support/scratch.ts";

const LINES = [
  event(0, "Mail", "Inbox", "one"),
  event(60, "Firefox", "Bank", "two", { url: "https://www.bank.example/" }),
  event(120, "Editor", "notes", "three"),
  event(180, "Editor", "notes", "four"),
];

Deno.test("nothing is erased without a target and consent", async () => {
  await using box = scratch();
  await load(box, LINES);
  const unasked = await box.run(["clear", "--app", "editor"]);
  assert.equal(unasked.code, 1);
  assert.match(unasked.stderr, /erases 2 events and 1 visit, from 2026-01-05 09:02:00 to 09:03:00.*add --yes/);
  assert.match((await box.run(["clear", "--all", "--dry-run", "--yes"])).stdout, /would erase 4 events and 3 visits/);
  assert.match((await box.run(["clear", "--yes"])).stderr, /Say what to erase/);
  for (const option of ["--matching", "--since"]) assert.equal((await box.run(["clear", option, "", "--yes"])).code, 1);
  assert.deepEqual(await texts(box), ["one", "two", "three", "four"]);
});

Deno.test("delete and clear remove what they name", async () => {
  await using box = scratch();
  await load(box, LINES);
  assert.match((await box.run(["clear", "--domain", "bank.example", "--yes"])).stdout, /^Erased 1 event and 1 visit/);
  const [{ id }] = (await box.json("query", "one")).events;
  assert.equal((await box.json("delete", `${id}`, "--yes")).events, 1);
  await box.json("clear", "--since", "2026-01-05 09:02:30", "-y");
  assert.deepEqual(await texts(box), ["three"]);
  await box.json("clear", "--all", "--yes");
  assert.deepEqual(await texts(box), []);
});
