/**
 * A private Windows, by Wine on a private X11 desktop.
 *
 * ```ts
 * await using windows = await wine();
 * windows.start(["notepad"]);
 * await windows.titled(/Notepad/);
 * const status = await windows.json("status");
 * ```
 */

import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readText } from "../../core/base/files.ts";
import { desktop } from "../support/desktop.ts";
import { once } from "../support/debian_root.ts";
import { CACHE, DENO_EXE, provideBundler, ROOTFS, setUpWine } from "./wine_setup.ts";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url)).replace(/\/$/, "");
const TEMPLATE = join(CACHE, "prefix");
const WINE = "/usr/lib/wine/wine64";
const WINESERVER = "/usr/lib/wine/wineserver";

/**
 * Shows the folders before "--" at the same paths inside the Debian 13 tree, and runs the rest there.
 * Debian's Wine aborts if TMPDIR is set.
 */
const ENTER = `set -e; root=$1; shift
while [ "$1" != -- ]; do mkdir -p "$root$1"; mount --rbind "$1" "$root$1"; shift; done; shift
exec chroot "$root" env --unset=TMPDIR --chdir="$PWD" "$@"`;

/** How Windows programs name a path of this machine. */
export const windowsPath = (path) => `Z:${path.replaceAll("/", "\\")}`;

/** Starts a desktop and Wine. Windows programs see the checkout, the scratch folder `root` and each folder in `share`. */
export async function wine({ share = [] } = {}) {
  await setUpWine();
  const desk = await desktop({ accessibility: false });
  const prefix = join(desk.root, "prefix");
  let runs = 0;
  const folders = ["/proc", "/dev", "/tmp", CHECKOUT, join(DENO_EXE, ".."), desk.env.DENO_DIR, desk.root, ...share];
  const inside = (argv) => ["unshare", "-m", "sh", "-c", ENTER, "sh", ROOTFS, ...folders, "--", ...argv];
  const env = {
    WINEPREFIX: prefix,
    WINEDEBUG: Deno.env.get("WINEDEBUG") ?? "-all",
    WINEDLLOVERRIDES: "mscoree=;mshtml=;winemenubuilder.exe=",
    DENO_DIR: windowsPath(desk.env.DENO_DIR),
    DAYBOOK_HOME: windowsPath(desk.home),
    NO_COLOR: "1",
  };
  const launch = (argv, options = {}) => desk.launch(inside(argv), { ...options, env: { ...env, ...options.env } });

  /** Starts a Windows program. */
  const start = (argv, options) => launch([WINE, ...argv], options);

  /** Runs a Windows program to its end. Wine passes pipes on to detached children, so the output goes to files. */
  async function run(argv, options) {
    const path = join(desk.root, `output-${++runs}`);
    const { code } = await launch(["sh", "-c", 'exec "$@" >"$0.1" 2>"$0.2"', path, WINE, ...argv], options).child
      .status;
    return { code, stdout: readText(`${path}.1`), stderr: readText(`${path}.2`) };
  }

  /** The argv that runs a script of the checkout with Deno's Windows build. */
  function script(path, ...args) {
    const [config, file] = ["deno.json", path].map((name) => windowsPath(join(CHECKOUT, name)));
    return [windowsPath(DENO_EXE), "run", "-A", "--quiet", "--cached-only", "--config", config, file, ...args];
  }

  /** The answer of `daybook ...args --json`, which must succeed. */
  async function json(...args) {
    const { code, stdout, stderr } = await run(script("cli.ts", ...args, "--json"));
    if (code !== 0) throw new Error(`daybook ${args.join(" ")} exited with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  /** Debian's Wine keeps its socket in a folder under /tmp, which the prefix names. */
  function removeServerFolder() {
    const pointer = join(prefix, "wineserver");
    const name = readText(pointer)?.trim();
    if (name?.startsWith("wine-")) rmSync(join("/tmp", name), { recursive: true, force: true });
    rmSync(pointer, { force: true });
  }

  async function dispose() {
    // This ends the programs of this prefix, and no others.
    await launch([WINESERVER, "--kill"]).child.status;
    removeServerFolder();
    await desk[Symbol.asyncDispose]();
  }

  try {
    await provideBundler(desk.env.DENO_DIR);
    await once(CACHE, "prefix", async () => {
      await start(["wineboot", "--init"]).child.status;
      await launch([WINESERVER, "--wait"]).child.status;
      removeServerFolder();
      await desk.exec("rm", "-rf", TEMPLATE);
      await desk.exec("mv", prefix, TEMPLATE);
    });
    await desk.exec("cp", "-a", "--reflink=auto", TEMPLATE, prefix);
    // Kept running, so that each program does not wait for Wine's services to start.
    await launch([WINESERVER, "--persistent"]).child.status;
    await start(["wineboot"]).child.status;
  } catch (error) {
    await dispose();
    throw error;
  }
  return { ...desk, prefix, start, run, script, json, [Symbol.asyncDispose]: dispose };
}
