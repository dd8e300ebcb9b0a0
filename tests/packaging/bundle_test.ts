import assert from "node:assert/strict";
import { join } from "node:path";
import { bundlePrograms, filesUnder } from "../../core/app/bundle.ts";
import { BUNDLE } from "../../core/base/install.ts";
import { event, load } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { output } from "./tools.ts";

Deno.test("a search needs three files of the bundle, and of Node's modules only SQLite", async () => {
  await using box = scratch();
  await load(box, [event(0, "Mail", "Inbox", "sealed kiln"), event(200_000, "Mail", "Inbox", "open kiln")]);
  const folder = join(box.root, BUNDLE);
  await bundlePrograms(folder);
  const importsOf = (file) =>
    Array.from(Deno.readTextFileSync(file).matchAll(/^import\b[^;]*?"(.+)";$/gm), (m) => m[1]);
  assert.deepEqual(filesUnder(folder).filter((file) => importsOf(file).includes("node:module")), []);

  const cli = join(folder, "cli.js");
  const needed = [
    cli,
    join(folder, "core", "commands", "quick_query.js"),
    ...importsOf(cli).map((name) => join(folder, name)),
  ];
  assert.deepEqual(needed.map(importsOf).slice(1), [["node:sqlite"], []]);
  for (const file of filesUnder(folder)) if (!needed.includes(file)) Deno.removeSync(file);
  for (const search of [["kiln"], ["--grep", "k.ln"]]) {
    const argv = [Deno.execPath(), "run", "-A", "--no-config", cli, "query", ...search];
    assert.match(await output(argv, { env: box.env, clearEnv: true }), /open kiln.*sealed kiln/s);
  }
});
