/** Each folder in fixtures/ was written by a released version, and is never changed. Every later version opens it whole. */

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "./support/scratch.ts";
import { parseRecoveryKey } from "../core/keys/mod.ts";

const parsed = (jsonl) => jsonl.trim().split("\n").map((line) => JSON.parse(line));

for (const format of [1, 2]) {
  Deno.test(`a data folder of format ${format} opens whole, and can be searched and erased`, async () => {
    const fixture = join(import.meta.dirname, "fixtures", `format-${format}`);
    await using box = scratch();
    cpSync(join(fixture, "data"), box.home, { recursive: true });
    if (format > 1) box.keys.restore(parseRecoveryKey(Deno.readTextFileSync(join(fixture, "recovery-key.txt"))));
    const [now, then] = [(await box.run(["export"])).stdout, Deno.readTextFileSync(join(fixture, "export.jsonl"))].map(
      parsed,
    );
    assert.equal(now.length, then.length);
    assert.partialDeepStrictEqual(now, then);

    const found = async (...args) => (await box.json("query", ...args)).events.map(({ id }) => id);
    assert.deepEqual(await found("CONNECTION REFUSED"), [2]);
    assert.deepEqual(await found("日本"), [3]);
    assert.equal((await box.json("find", "refusing", "conection")).events[0].id, 2);
    assert.deepEqual(await found("accept the offer", "--kind", "text.committed"), [11]);
    assert.equal((await box.json("show", "7")).visit.screenshot, true);
    assert.deepEqual((await box.json("digests")).digests.map(({ id }) => id), ["2027-01-02/0830Z", "2026-12-31/0730Z"]);
    assert.deepEqual((await box.json("rules", "list")).rules.map(({ value }) => value), ["password", "mybank.example"]);
    assert.deepEqual((await box.json("agents", "list")).clients, [{
      client: "codex",
      scopes: ["activity.read"],
      lookBack: "7d",
    }]);
    assert.equal((await box.json("config", "screenshots.width")).value, 640);

    await box.json("delete", "1", "--yes");
    assert.deepEqual([await found("connection refused"), await found("make deploy")], [[], [5]]);
  });
}
