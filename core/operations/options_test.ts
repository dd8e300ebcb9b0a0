import assert from "node:assert/strict";
import { join } from "node:path";
import { scratch } from "../../tests/support/scratch.ts";
import { pause, resume } from "./recorder/switches.ts";
import { readSettings, updateSettings } from "../settings/file.ts";
import { getOptions, setOption } from "./options.ts";

function save(box, text) {
  Deno.mkdirSync(box.home, { recursive: true });
  Deno.writeTextFileSync(join(box.home, "config.json"), text);
}

Deno.test("settings are set as people type them", async () => {
  await using box = scratch();
  const typed = {
    "retention-days": " 120 ",
    SNAPSHOTS: "Off",
    "digests.minutes": "10",
    "screenshots.preset": "Headings",
  };
  for (const [key, value] of Object.entries(typed)) await setOption(box.context, { key, value });
  const { retentionDays, snapshots, digests, screenshots } = await getOptions(box.context, {});
  assert.deepEqual([retentionDays, snapshots, digests.minutes, screenshots.width], [120, false, 10, 960]);
  assert.deepEqual(await box.json("config", "retentionDays"), { key: "retentionDays", value: 120 });
});

Deno.test("a wrong key or value is named, and changes nothing", async () => {
  await using box = scratch();
  const before = await getOptions(box.context, {});
  for (
    const [key, value, message] of [
      ["retention", "5", /no setting "retention".*retentionDays/],
      ["__proto__.x", "5", /no setting/],
      ["sampleSeconds", "301", /sampleSeconds.*300/],
      ["sampleSeconds", "", /sampleSeconds.*number/],
      ["snapshots", "maybe", /snapshots.*true or false/],
      ["screenshots.preset", "big", /screenshots.preset: must be one of headings/],
      ["digests.command", "my-writer", /JSON array/],
    ]
  ) await assert.rejects(setOption(box.context, { key, value }), message);
  assert.deepEqual(await getOptions(box.context, {}), before);
});

Deno.test("a file saved by a Windows editor reads as a clean one", async () => {
  await using box = scratch();
  save(box, '\ufeff{\r\n  "retentionDays": 30,\r\n  "rules": { "mode": " Include" }\r\n}\r\n');
  const { retentionDays, rules } = readSettings(box.home);
  assert.deepEqual([retentionDays, rules.mode], [30, "include"]);
});

Deno.test("a file that cannot be read is neither replaced nor taken for the defaults", async () => {
  await using box = scratch();
  for (const text of ["", "{", "[]", '{"rule": {}}', '{"enabled": "no"}', '{"rules": {"list": [{"kind": "app"}]}}']) {
    save(box, text);
    assert.throws(() => readSettings(box.home), /config\.json cannot be read/);
    assert.throws(() => updateSettings(box.home, (settings) => settings.enabled = true), /cannot be read/);
    assert.equal(Deno.readTextFileSync(join(box.home, "config.json")), text);
  }
});

Deno.test("changes made at the same time by several processes are all kept", async () => {
  await using box = scratch();
  const changes = { retentionDays: 200, maxSizeGb: 30, sampleSeconds: 9, idleMinutes: 7 };
  await Promise.all(Object.entries(changes).map(([key, value]) => box.json("config", key, `${value}`)));
  assert.partialDeepStrictEqual(readSettings(box.home), changes);
});

Deno.test("an agent can end its own pause, but can neither end nor shorten the user's", async () => {
  await using box = scratch();
  updateSettings(box.home, (settings) => settings.enabled = true);
  assert.equal((await pause(box.context, { client: "claude" })).state, "paused");
  assert.equal((await resume(box.context, { client: "claude" })).state, "stopped");
  await pause(box.context, {});
  assert.equal((await pause(box.context, { client: "claude", for: "1s" })).pausedUntil, undefined);
  await assert.rejects(resume(box.context, { client: "claude" }), /only the user/);
});

Deno.test("turning on digests or screenshots says that they are plain files", async () => {
  await using box = scratch({ platform: () => Promise.resolve({}) });
  const turnOn = () => setOption(box.context, { key: "screenshots.enabled", value: true });
  assert.match((await turnOn()).notice, /screenshots are not encrypted/);
  assert.equal((await turnOn()).notice, undefined);
  assert.match((await box.run(["config", "digests.enabled", "on"])).stderr, /digests are not encrypted/);
});
