/** Gives a copy of daybook what npm may have left out: Deno, and the built programs. This runs in Node. */

import { spawnSync } from "node:child_process";
import { accessSync, constants, cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

/** The checkout or the installed package. */
export const ROOT = join(dirname(fileURLToPath(import.meta.url)), "..", "..");
/** The command line's bundle. */
export const CLI = join(ROOT, "dist", "app", "cli.js");

const WINDOWS = process.platform === "win32";
const SOURCE = [
  "assets",
  "core",
  "ffi",
  "integrations",
  "packaging",
  "ui",
  "cli.ts",
  "main.ts",
  "deno.json",
  "deno.lock",
  "package.json",
];
/** The options of the npm that runs this, which would keep ours from installing here. */
const INHERITED = /^npm_config_(?:global|location|prefix|dry_run|omit|optional|json|package_lock_only|allow_scripts)$/i;

function fail(message) {
  console.error(`daybook: ${message}`);
  process.exit(1);
}

/** Runs one step of finishing the install. Stdin and stdout are left to the command that was asked for. */
function step(what, program, args, options) {
  try {
    accessSync(ROOT, constants.W_OK);
  } catch {
    fail(`npm left it to this first run to ${what}, and ${ROOT} is read-only. Run \`sudo daybook --version\` once.`);
  }
  console.error(`daybook: one moment, to ${what}`);
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !INHERITED.test(name)));
  if (env.npm_config_registry) env.NPM_CONFIG_REGISTRY = env.npm_config_registry;
  const { status } = spawnSync(program, args, { env, stdio: ["ignore", 2, 2], ...options });
  if (status !== 0) fail(`could not ${what}. That needs npm and its registry, once; try again when online.`);
}

function findDeno() {
  const build = `@deno/${process.platform}-${process.arch}${process.platform === "linux" ? "-glibc" : ""}`;
  const load = createRequire(import.meta.url);
  // pnpm shows a package only to the one that depends on it.
  const wrapper = load.resolve.paths("deno").map((folder) => join(folder, "deno", "package.json")).find(existsSync);
  const folders = wrapper ? createRequire(load.resolve(wrapper)).resolve.paths(build) : [];
  return folders.map((folder) => join(folder, build, WINDOWS ? "deno.exe" : "deno")).find(existsSync);
}

/** The path of Deno's own build, which is installed if it is missing. */
export function provideDeno() {
  if (!findDeno()) {
    const options = ["--ignore-scripts", "--include=optional", "--no-package-lock", "--no-audit", "--no-fund"];
    step("fetch Deno", "npm", ["install", "--global=false", ...options], { cwd: ROOT, shell: WINDOWS });
  }
  return findDeno() ?? fail(
    `npm installed no Deno for ${process.platform} on ${process.arch}. ` +
      "If this is macOS, Windows or Linux with glibc, on x64 or arm64, try again when online.",
  );
}

/** Builds the programs into ROOT. Deno runs no TypeScript under node_modules, so it works on a copy. */
export function build(deno) {
  const copy = mkdtempSync(join(tmpdir(), "daybook-build-"));
  process.on("exit", () => rmSync(copy, { recursive: true, force: true }));
  for (const name of SOURCE) cpSync(join(ROOT, name), join(copy, name), { recursive: true });
  const script = join(copy, "packaging", "in_place.ts");
  const options = ["-A", "--quiet", `--env-file=${join(copy, "assets", "deno.env")}`];
  step("build its programs", deno, ["run", ...options, script, ROOT], { cwd: copy });
}

/** Makes this copy ready to run, and returns the path of its Deno. */
export function provideAll() {
  const deno = provideDeno();
  if (!existsSync(CLI)) build(deno);
  return deno;
}
