/** A user's session in the Debian tree, in private namespaces with no network, with a packaged daybook on its PATH. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { runBundler } from "../../core/app/bundle.ts";
import { buildContents, put, shellLauncher } from "../../packaging/contents.ts";
import { buildRoot, cacheFolder } from "../support/debian_root.ts";
import { packagesIn } from "../support/packages.ts";
import { until } from "../support/scratch.ts";

export const CACHE = cacheFolder("daybook-desktops", "DAYBOOK_DESKTOPS_CACHE");
const START_MS = 180_000;
const AS_USER = ["setpriv", "--reuid", "user", "--regid", "user", "--init-groups", "env", "-i"];
const IN_SESSION = ["bash", "-c", 'cd /scratch/home && . ./session.env && exec "$@"', "bash"];

/** Builds what is missing from the tree: about 2.5 GB and a few minutes the first time. */
export function setUpDesktops() {
  return buildRoot(CACHE, "trixie", packagesIn(join(import.meta.dirname, "packages.txt")));
}

async function installDaybook(folder) {
  await buildContents(folder);
  Deno.copyFileSync(Deno.execPath(), join(folder, "deno"));
  put(join(folder, "bin/daybook"), shellLauncher("/scratch/daybook"), 0o755);
}

/** Starts `name`.sh as a new user's session. Disposing of the result ends every process in it. */
export async function startBox(name, root = join(CACHE, "trixie")) {
  // Two desktops at once would starve each other.
  const turn = Deno.openSync(join(CACHE, "running"), { create: true, write: true });
  await turn.lock(true);
  const work = Deno.makeTempDirSync({ prefix: "daybook-desktop-" });
  for (const folder of ["upper", "overlay", "root", "shared"]) Deno.mkdirSync(join(work, folder));
  await installDaybook(join(work, "shared/daybook"));
  const userHome = join(work, "shared/home");
  const namespaces = ["setpriv", "--pdeathsig", "KILL", "unshare", "-m", "-n", "-i", "-p", "-f", "--kill-child"];
  const script = ["bash", join(import.meta.dirname, "box.sh"), root, work, name];
  const args = ["-c", 'exec "$@" >"$0" 2>&1', join(work, "box.log"), ...namespaces, ...script];
  const box = new Deno.Command("sh", { args, stdin: "null" }).spawn();
  const firstProcess = () => Deno.readTextFileSync(`/proc/${box.pid}/task/${box.pid}/children`).trim();
  const children = [];

  /** Starts a program in the session. */
  function launch(argv, options = {}) {
    const enter = ["-t", firstProcess(), "-m", "-n", "-i", "-p", "-r", "-w"];
    const args = [...enter, ...AS_USER, ...IN_SESSION, ...argv.map(String)];
    const child = new Deno.Command("nsenter", { args, stdin: "null", stdout: "null", stderr: "null", ...options })
      .spawn();
    children.push(child.status);
    return child;
  }

  /** Runs a program in the session to its end. */
  async function run(...argv) {
    const { code, stdout, stderr } = await launch(argv, { stdout: "piped", stderr: "piped" }).output();
    return { code, stdout: new TextDecoder().decode(stdout).trim(), stderr: new TextDecoder().decode(stderr) };
  }

  /** The output of a program that must succeed. */
  async function exec(...argv) {
    const { code, stdout, stderr } = await run(...argv);
    if (code !== 0) throw new Error(`${argv.join(" ")} exited with ${code}: ${stderr}`);
    return stdout;
  }

  /** Writes a file in the user's home, and returns its path in the session. */
  function write(name, content) {
    put(join(userHome, name), content, 0o666);
    return `/scratch/home/${name}`;
  }

  async function loggedIn() {
    try {
      await until("the session", () => existsSync(join(userHome, "session.env")), START_MS);
    } catch (error) {
      throw new Error(`${error.message}:\n${Deno.readTextFileSync(join(work, "box.log"))}`);
    }
  }

  async function dispose() {
    box.kill("SIGKILL");
    await Promise.all([box.status, ...children]);
    await until("the scratch folder to go", () => Deno.remove(work, { recursive: true }).then(() => true, () => false));
    turn.close();
  }

  return {
    name,
    /** The user's home, and daybook's data folder, as seen from outside. */
    userHome,
    home: join(userHome, ".local/share/daybook"),
    launch,
    run,
    exec,
    write,
    loggedIn,
    /** Pictures a window with daybook's camera. Gives its size and its colours, commonest first, or null. */
    async picture(key) {
      write("../daybook/camera_probe.js", await runBundler(join(import.meta.dirname, "camera_probe.ts")));
      return JSON.parse(await exec("/scratch/daybook/deno", "run", "-A", "/scratch/daybook/camera_probe.js", key));
    },
    /** The answer of `daybook ...args --json`. */
    json: async (...args) => JSON.parse(await exec("daybook", ...args, "--json")),
    /** Calls a method on the session bus, and gives what gdbus prints. */
    call: (name, path, method, ...args) =>
      exec("gdbus", "call", "--session", "-d", name, "-o", path, "-m", method, "--", ...args),
    [Symbol.asyncDispose]: dispose,
  };
}
