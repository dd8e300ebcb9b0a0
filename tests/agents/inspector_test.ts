import assert from "node:assert/strict";
import { join } from "node:path";
import { TOOLS } from "../../core/mcp/tools/mod.ts";
import { event, load } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";

// The Inspector is large, so it has a lock file of its own and nobody fetches it just to run daybook.
const INSPECTOR = "npm:@modelcontextprotocol/inspector@2.19.0";
const LOCKED = ["--quiet", "--no-config", "--frozen", `--lock=${join(import.meta.dirname, "inspector.lock")}`];

async function deno(args, options = {}) {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args, ...options }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  return new TextDecoder().decode(stdout);
}

Deno.test("the MCP Inspector's command line lists and calls the tools of an installed entry", async () => {
  await using box = scratch();
  await load(box, [event(0, "Terminal", "make", "error: no rule")]);
  await box.json("agents", "install", "cursor", "--yes");
  await deno(["cache", ...LOCKED, INSPECTOR]);
  const server = ["--cli", "--config", join(box.root, ".cursor", "mcp.json"), "--server", "daybook"];
  const inspect = async (words) =>
    JSON.parse(
      await deno(["run", "-A", ...LOCKED, `${INSPECTOR}/mcp-inspector`, ...server, ...words.split(" ")], {
        env: box.env,
        clearEnv: true,
      }),
    );
  assert.deepEqual((await inspect("--method tools/list --strict")).tools.map(({ name }) => name), Object.keys(TOOLS));
  const { content } = await inspect("--method tools/call --tool-name search_history --tool-arg text=error limit=3");
  assert.match(content[0].text, /┆ +error: no rule/);
});
