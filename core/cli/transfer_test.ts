import assert from "node:assert/strict";
import { join } from "node:path";
import { posixTest } from "../../tests/support/posix.ts";
import { dump, event, gap, jsonl, load, stretches, texts, visit } from "../../tests/support/records.ts";
import { scratch, until } from "../../tests/support/scratch.ts";
import { openTestStore } from "../../tests/support/store.ts";

const LINES = [
  visit(1, 0, 60, "Mail", "Inbox"),
  event(5, "Mail", "Inbox", "=hi\u202e", { visit: 1 }),
  gap(60, 90, "idle"),
];
const many = (count) =>
  Array.from({ length: count }, (_, n) => event(n * 5, `App${n >> 3 & 3}`, `page ${n >> 3}`, `line ${n}\nof many`));

Deno.test("an export piped into an import is the same history", async () => {
  await using box = scratch();
  await using copy = scratch();
  await load(box, LINES);
  const { stdout } = await box.run(["export"]);
  assert.ok(!stdout.includes("\u202e"));
  const first = await copy.run(["import", "-"], { input: stdout });
  assert.match(
    first.stdout,
    /^Imported 1 event, 1 visit and 1 gap\..*\nRetention will remove.*config retentionDays \d+/,
  );
  assert.deepEqual([first.code, first.stderr], [0, ""]);
  assert.equal((await copy.run(["export"])).stdout, stdout);
  const csv = await box.run(["export", "--format", "CSV", "--until", "2026-01-05 09:00:30"]);
  assert.match(csv.stdout, /^id,ts,kind,.*\r\n1,.*,visit,.*\r\n2,.*,'=hi,,1,+\r\n$/);
});

Deno.test("bad lines go to stderr and fail the command, and the good ones are kept", async () => {
  await using box = scratch();
  const partial = await box.run(["import", "-", "--json"], { input: jsonl([LINES[0], "oops", LINES[1]]) });
  assert.deepEqual([partial.code, JSON.parse(partial.stdout).events], [1, 1]);
  assert.match(partial.stderr, /could not be read; the rest was imported.*\n {2}standard input line 2: /);
  assert.match((await box.run(["import", "-"], { input: "id,ts\n1,2\n" })).stderr, /Nothing was imported\. Give JSONL/);
  assert.match((await box.run(["import", join(box.root, "none")])).stderr, /none does not exist/);
  assert.match((await box.run(["import", "-"], { input: "" })).stdout, /the input holds no events/);
});

posixTest("a time without a zone is refused where it could be two instants", async () => {
  await using box = scratch();
  const input = jsonl([LINES[1]]).replace("Z", "");
  assert.match((await box.run(["import", "-"], { input, env: { TZ: "Asia/Tokyo" } })).stderr, /it has no time zone/);
  assert.equal((await box.run(["import", "-"], { input })).code, 0);
});

Deno.test("an import shares the store, can be backed up and killed, and is finished by running it again", async () => {
  await using box = scratch();
  await using whole = scratch();
  const lines = many(20_000);
  await load(whole, lines);
  const path = join(whole.root, "input.jsonl");
  const store = await box.context.store();
  const child = box.spawn(["import", path], { stdout: "null", stderr: "null" });
  await until("the first transaction", () => store.lastEventAt());
  const lastWhenLocked = store.write(() => {
    child.kill("SIGKILL");
    return store.lastEventAt();
  });
  await child.status;
  assert.ok(lastWhenLocked < Date.parse(lines.at(-1).ts), "another writer had the lock before the import was done");

  const folder = Deno.makeTempDirSync({ dir: box.root });
  await box.json("backup", join(folder, "history.db"));
  assert.match((await box.run(["backup", join(folder, "history.db")])).stderr, /exists already/);
  const restored = openTestStore(folder, { keys: box.keys });
  assert.deepEqual([...restored.events()], [...store.events()]);
  restored.close();

  await box.json("import", path);
  assert.deepEqual(await stretches(box), await stretches(whole));
  assert.deepEqual(await texts(box), await texts(whole));
});

Deno.test("export ends quietly when its reader goes away", async () => {
  await using box = scratch();
  await load(box, many(2000));
  assert.equal((await dump(box)).length, 2250);
  const child = box.spawn(["export"]);
  await child.stdout.cancel();
  assert.deepEqual([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
});
