/** The launcher where there is no exec: Node runs Deno, and waits for it. */

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import process from "node:process";
import { CLI, provideAll, ROOT } from "./provide.js";

const options = ["-A", "--quiet", `--env-file=${join(ROOT, "assets", "deno.env")}`, "--no-config"];
// assets/launch.sh says why these two commands go without the option.
if (!["start", "mcp"].includes(process.argv[2])) options.push("--unstable-lazy-dynamic-imports");
// Ctrl+C reaches Deno too, which ends in its own time.
process.on("SIGINT", () => {});
const { status, error } = spawnSync(provideAll(), ["run", ...options, CLI, ...process.argv.slice(2)], {
  stdio: "inherit",
});
if (error) console.error(`daybook: Deno did not start: ${error.message}`);
process.exit(status ?? 1);
