import { join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { failing, output, run } from "./tools.ts";

/** Loopback comes up, the checkout is hidden, and /usr gains what dpkg has put under a scratch root. */
const SET_UP = `set -e; PATH=$PATH:/usr/sbin:/sbin
ip link set lo up
mount -t tmpfs hidden "$1"
[ -z "$2" ] || mount -t overlay added -o "lowerdir=$2/usr:/usr" /usr
echo ready; exec sleep infinity`;

/**
 * Runs `program` on `desk` as on a machine with no network, no checkout, an empty Deno cache, and neither Deno nor Node
 * on PATH. The desktop's apps stay outside. Use it with `await using`.
 */
export async function offline(desk, program, { dpkgRoot = "" } = {}) {
  const asUser = Deno.uid() !== 0;
  const namespaces = ["--net", "--mount", ...asUser ? ["--map-current-user", "--keep-caps"] : []];
  const holder = await desk.launchServer([
    "unshare",
    ...namespaces,
    "sh",
    "-c",
    SET_UP,
    "sh",
    installPath(""),
    dpkgRoot,
  ]);
  const enter = ["nsenter", `--target=${holder.pid}`, "--net", "--mount", `--wd=${desk.root}`];
  if (asUser) enter.push("--user", "--preserve-credentials");
  const { DENO_DIR: _cache, DENO_NO_UPDATE_CHECK: _check, ...kept } = desk.env;
  const env = { ...kept, PATH: `${failing(join(desk.root, "absent"), "deno", "node", "npm")}:/usr/bin:/bin` };
  const options = { env, clearEnv: true };
  /** The argv that runs `argv` there. */
  const inside = (...argv) => [...enter, ...argv];

  return {
    env,
    inside,
    program,
    run: (args, more) => run(inside(program, ...args), { ...options, ...more }),
    text: (args, more) => output(inside(program, ...args), { ...options, ...more }),
    json: async (...args) => JSON.parse(await output(inside(program, "--json", ...args), options)),
    /** Starts `argv` there, to end with the desktop. */
    launch: (...argv) =>
      desk.launch(inside("env", "-i", ...Object.entries(env).map((pair) => pair.join("=")), ...argv)),
    [Symbol.asyncDispose]: () => holder.stop(),
  };
}
