/** The key in a real GNOME Keyring, as the command line, the recorder and an MCP server meet it. */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { selfCommand } from "../../core/base/install.ts";
import { connect } from "../agents/client.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { addVisits } from "../viewer/history.ts";
import { keyringOn, withKeyring } from "./keyring.ts";

const CANARY = "marmalade-lighthouse";

/** The files under `folder` in which `text` can be read without a key. */
const grep = async (box, folder, text) => await box.attempt("grep", "-rlaiF", "--devices=skip", text, folder) ?? "";
const hits = async (box) => (await box.json("query", CANARY)).events.length;
const snapshot = (box) => ["history.db", "key.json"].map((name) => Deno.readFileSync(join(box.home, name)));

Deno.test("a key moves into the keyring, and is found there by every way in", async (t) => {
  await using box = await withKeyring();
  await addVisits(box, [{ ago: 5, title: "Notes", typed: CANARY }]);
  await box.context.close();
  assert.deepEqual((await box.json("status")).encryption, { key: "file", recoveryKeySaved: false });
  const { key } = await box.json("key", "show", "--yes");
  const digits = key.slice("daybook-key-".length);
  assert.match(await grep(box, box.root, digits), /^[^\n]*daybook-keys\/\w+\.key$/);

  await box.keyring.start();
  assert.deepEqual((await box.json("status")).encryption, { key: "keyring", recoveryKeySaved: true });
  assert.equal(await grep(box, box.root, digits), "");

  await t.step("an MCP server with no environment but HOME", async () => {
    const [command, ...args] = selfCommand("cli", "mcp", "--client", "test");
    const { HOME, DAYBOOK_HOME, DENO_DIR } = box.env;
    const server = { command, args, env: { HOME, DAYBOOK_HOME, DENO_DIR } };
    await using client = await connect(box, { scopes: ["activity.read"], server });
    assert.match((await client.call("search_history", { text: "marmalade" })).text, new RegExp(CANARY));
  });

  await t.step("a copy of the folder opens here, and for another user only with the recovery key", async () => {
    const env = { DAYBOOK_HOME: join(box.root, "copy") };
    cpSync(box.home, env.DAYBOOK_HOME, { recursive: true });
    assert.match((await box.run(["query", "marmalade"], { env })).stdout, new RegExp(CANARY));
    Object.assign(env, { HOME: join(box.root, "other"), DBUS_SESSION_BUS_ADDRESS: "", XDG_RUNTIME_DIR: "" });
    assert.match((await box.run(["query", "marmalade"], { env })).stderr, /daybook key restore/);
    const wrong = await box.run(["key", "restore"], { env, input: "0".repeat(64) });
    assert.match(wrong.stderr, /does not open/);
    assert.equal((await box.run(["key", "restore"], { env, input: `\ufeff${key.toUpperCase()}\r\n` })).code, 0);
    assert.match((await box.run(["query", "marmalade"], { env })).stdout, new RegExp(CANARY));
  });

  await t.step("locked or absent, it changes nothing", async () => {
    const before = snapshot(box);
    for (const [shut, cause] of [[box.keyring.lock, /is locked/], [box.keyring.stop, /cannot be reached/]]) {
      await shut();
      for (const args of [["query", CANARY], ["recover"], ["key", "show", "--yes"]]) {
        const { code, stderr } = await box.run(args);
        assert.equal(code, 1);
        assert.match(stderr, cause);
      }
    }
    assert.deepEqual(snapshot(box), before);
    await box.keyring.start();
    assert.equal(await hits(box), 1);
  });
});

Deno.test("the recorder waits for a locked keyring, and records neither in the clear nor the key", async () => {
  await using desk = await desktop();
  const keyring = keyringOn(desk);
  await keyring.start();
  const { key } = await desk.json("key", "show", "--yes");
  await keyring.lock();
  await desk.record({ state: "blocked" });
  const { problem, problems } = await desk.json("status");
  assert.match(problem.remedy, /Unlock it/);
  assert.deepEqual(problems.map(({ id }) => id), ["key"]);

  await keyring.start();
  await until("recording", async () => (await desk.json("status")).state === "recording");
  await desk.mousepad(`${CANARY}\n${key}\n`);
  await desk.found(CANARY);
  assert.deepEqual(await desk.json("key", "show", "--yes"), { key });
  assert.doesNotMatch(JSON.stringify(await desk.exported()), new RegExp(key.slice(-16)));
  await desk.json("backup", join(desk.home, "backup.db"));
  for (const text of [CANARY, "mousepad", key.slice(-16)]) assert.equal(await grep(desk, desk.home, text), "");
});
