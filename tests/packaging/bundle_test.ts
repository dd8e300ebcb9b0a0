import assert from "node:assert/strict";
import { join } from "node:path";
import { bundlePrograms } from "../../core/app/bundle.ts";
import { BUNDLE } from "../../core/base/install.ts";
import { event, load } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { output } from "./tools.ts";

Deno.test("the bundled command line searches sealed and open history", async () => {
  await using box = scratch();
  await load(box, [event(0, "Mail", "Inbox", "sealed kiln"), event(200_000, "Mail", "Inbox", "open kiln")]);
  const folder = join(box.root, BUNDLE);
  await bundlePrograms(folder);
  const cli = join(folder, "cli.js");
  for (const search of [["kiln"], ["--grep", "k.ln"]]) {
    const argv = [Deno.execPath(), "run", "-A", "--no-config", cli, "query", ...search];
    assert.match(await output(argv, { env: box.env, clearEnv: true }), /open kiln.*sealed kiln/s);
  }
});
