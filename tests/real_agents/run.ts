/**
 * `deno task test:agents`: installs the newest Claude Code, Codex and Gemini CLI into a scratch folder, and tests
 * daybook with them on Linux. They see none of this computer's variables or settings, and no network but a loopback
 * of their own. Arguments go to `deno test`. DAYBOOK_AGENTS_PREFIX names a folder to install into and keep.
 */

import { join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { installPackages } from "../support/packages.ts";
import { DENO_DIR } from "../support/scratch.ts";

const PACKAGES = ["@anthropic-ai/claude-code", "@openai/codex", "@google/gemini-cli"];

async function output(program, ...args) {
  const { success, stdout } = await new Deno.Command(program, { args, cwd: installPath(""), stderr: "inherit" })
    .output();
  if (!success) throw new Error(`${program} ${args[0]} failed; see its messages above`);
  return new TextDecoder().decode(stdout).trim();
}

const root = Deno.makeTempDirSync({ prefix: "daybook-agents-" });
try {
  const prefix = Deno.env.get("DAYBOOK_AGENTS_PREFIX") ?? root;
  await installPackages(["iproute2", "util-linux"]);
  await output(Deno.execPath(), "install", "--frozen", "--quiet");
  await output("npm", "install", "--prefix", prefix, "--no-audit", "--no-fund", ...PACKAGES);
  console.log(await output("npm", "list", "--prefix", prefix));
  // Node's own folder may hold the user's agents, so Node alone is put on the PATH.
  Deno.symlinkSync(await output("node", "--print", "process.execPath"), join(root, "node"));
  const PATH = [join(prefix, "node_modules", ".bin"), root, "/usr/bin", "/bin", "/usr/sbin"].join(":");
  const test = [Deno.execPath(), "test", "-A", "--no-check", ...Deno.args, "tests/real_agents/agents_real.ts"];
  const { code } = await new Deno.Command("unshare", {
    args: ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh", ...test],
    cwd: installPath(""),
    clearEnv: true,
    env: { PATH, HOME: root, DENO_DIR, DENO_NO_UPDATE_CHECK: "1" },
    stdin: "null",
  }).spawn().status;
  Deno.exitCode = code;
} finally {
  Deno.removeSync(root, { recursive: true });
}
