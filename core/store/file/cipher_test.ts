import assert from "node:assert/strict";
import { join } from "node:path";
import { filesHolding } from "../../../tests/support/canary.ts";
import { scratch } from "../../../tests/support/scratch.ts";
import { DAY, seen, stored, withSql } from "../../../tests/support/stored.ts";
import { audit } from "../../agents/audit.ts";
import { formatRecoveryKey, KeyError, randomKey } from "../../keys/mod.ts";
import { keyFolder } from "../../keys/vault.ts";
import { query } from "../../operations/history/query.ts";
import { historyPath, recoverHistory } from "../mod.ts";
import { PAGE_BYTES } from "./schema.ts";

const CANARY = "heron-4471";

/** A history with the canary in a sealed block, an open one, a title, an app's name and a search. */
async function withCanary() {
  const box = await stored();
  for (const at of [0, DAY]) box.visit(at, at + 5, { app: CANARY, title: CANARY }, seen(at, `the ${CANARY} is here`));
  const call = { ts: new Date().toISOString(), client: "test", tool: "search_history", outcome: "answered" };
  await audit(box.context, call, { text: CANARY });
  return box;
}

const contentsOf = (folder) =>
  [...Deno.readDirSync(folder)].map(({ name }) => name).filter((name) => !name.endsWith("-shm")).sort()
    .map((name) => [name, Deno.readFileSync(join(folder, name)).toHex()]);

Deno.test("without the key, the data folder, its log and a backup give nothing away", async () => {
  await using box = await withCanary();
  await box.json("backup", join(box.root, "backup.db"));
  assert.deepEqual(filesHolding(box.root, CANARY, { keys: [] }), []);
  const holding = filesHolding(box.root, CANARY).sort();
  assert.deepEqual(holding, [join(box.root, "backup.db"), historyPath(box.home), `${historyPath(box.home)}-wal`]);
});

Deno.test("a backup opens on another computer with its recovery key, and a plain one without", async () => {
  await using box = await withCanary();
  const [encrypted, plain, keyFile] = ["encrypted", "plain", "key"].map((name) => join(box.root, name));
  await box.json("backup", encrypted);
  await box.json("backup", "--plain", plain);
  assert.deepEqual(filesHolding(box.root, CANARY, { keys: [] }), [plain]);
  const key = formatRecoveryKey(box.keys.own());
  Deno.writeTextFileSync(keyFile, `\ufeff${key.toUpperCase()}\r\n`);
  for (
    const [args, input] of [[[encrypted], key], [["-", "--key-file", keyFile], Deno.readFileSync(encrypted)], [[plain]]]
  ) {
    await using other = scratch();
    assert.equal(JSON.parse((await other.run(["import", ...args, "--json"], { input })).stdout).events, 2);
    assert.deepEqual(filesHolding(other.root, CANARY, { keys: [] }), []);
  }
  await using other = scratch();
  for (const input of [undefined, formatRecoveryKey(randomKey())]) {
    const { code, stderr } = await other.run(["import", encrypted], { input });
    assert.deepEqual([code, /recovery key/.test(stderr), /damaged/.test(stderr)], [1, true, false]);
  }
});

Deno.test("a wrong or missing key is not damage, and changes nothing, also with a log that a crash left", async () => {
  await using source = await withCanary();
  await using box = await stored();
  Deno.mkdirSync(box.home);
  for (const name of ["history.db", "history.db-wal", "history.db.lock", "key.json"]) {
    Deno.copyFileSync(join(source.home, name), join(box.home, name));
  }
  const before = contentsOf(box.home);
  const [{ name }] = Deno.readDirSync(keyFolder(source.root));
  for (const wrong of [false, true]) {
    if (wrong) {
      Deno.mkdirSync(keyFolder(box.root), { recursive: true });
      Deno.writeTextFileSync(join(keyFolder(box.root), name), formatRecoveryKey(randomKey()));
    }
    assert.throws(() => box.texts(), KeyError);
    assert.throws(() => box.visit(0, 1, {}), KeyError);
    assert.throws(() => box.store.isDamaged(), KeyError);
    assert.throws(() => recoverHistory(box.home, box.keys), KeyError);
    assert.deepEqual(contentsOf(box.home), before);
  }
  box.keys.restore(source.keys.own());
  assert.equal(box.texts().length, 2);
});

Deno.test("a flipped bit in any page is noticed, and is never given out as data", async () => {
  await using box = await withCanary();
  const events = box.store.events().toArray();
  box.store.close();
  const unsealed = withSql(box, (db) => db.value("SELECT rootpage FROM sqlite_schema WHERE name = 'open_events'"));
  const bytes = Deno.readFileSync(historyPath(box.home));
  for (let page = 1; page * PAGE_BYTES <= bytes.length; page++) {
    const at = page * PAGE_BYTES - 70 - page;
    Deno.writeFileSync(historyPath(box.home), bytes.with(at, bytes[at] ^ 4));
    try {
      assert.deepEqual(box.store.events().toArray(), events);
      assert.notEqual(page, unsealed);
    } catch (error) {
      assert.equal(error.fault, "damaged", `page ${page}: ${error}`);
    }
    assert.ok(box.store.isDamaged(), `page ${page}`);
    box.store.close();
  }
});

Deno.test("a search goes on past a page that fails its check, and export stops at it", async () => {
  await using box = await withCanary();
  box.clock.now = 2 * DAY;
  box.store.close();
  const page = withSql(box, (db) => db.value("SELECT pageno FROM dbstat WHERE name = 'open_events'"));
  const bytes = Deno.readFileSync(historyPath(box.home));
  bytes[page * PAGE_BYTES - 100] ^= 1;
  Deno.writeFileSync(historyPath(box.home), bytes);
  const { events, warning } = await query(box.context, { text: "is here" });
  assert.deepEqual([events.length, /damaged/.test(warning)], [1, true]);
  const { code, stderr } = await box.run(["export"]);
  assert.deepEqual([code, /damaged/.test(stderr)], [1, true]);
});
