import { join } from "node:path";
import { createContext } from "../../core/context.ts";
import { selfCommand } from "../../core/base/install.ts";
import { keysOf } from "./store.ts";

export const DENO_DIR = Deno.env.get("DENO_DIR") ??
  JSON.parse(
    new TextDecoder().decode(new Deno.Command(Deno.execPath(), { args: ["info", "--json"] }).outputSync().stdout),
  )
    .denoDir;

/** A scratch HOME and data folder, with the CLI and an operation context on them. Use it with `await using`. */
export function scratch({ env: extra = {}, now = Date.now, platform = undefined } = {}) {
  const root = Deno.makeTempDirSync({ prefix: "daybook-test-" });
  const home = join(root, "data");
  const inherited = ["PATH", "SystemRoot"].flatMap((name) => Deno.env.has(name) ? [[name, Deno.env.get(name)]] : []);
  const env = {
    ...Object.fromEntries(inherited),
    HOME: root,
    USERPROFILE: root,
    TMPDIR: root,
    DAYBOOK_HOME: home,
    DENO_DIR,
    DENO_NO_UPDATE_CHECK: "1",
    LANG: "C.UTF-8",
    TZ: "UTC",
    ...extra,
  };
  // This process has the real HOME, so it is given the key files of the scratch one, and no keyring.
  const keys = keysOf(home);
  const context = createContext({
    home,
    keys: () => Promise.resolve(keys),
    now,
    // Time that a test lets pass on its own clock has really passed.
    ...now !== Date.now && { uptime: now },
    platform: platform ?? (() => Promise.reject(new Error("this test has no platform"))),
  });

  /** Starts `daybook ...args`. */
  function spawn(args, options = {}) {
    const [program, ...rest] = selfCommand("cli", ...args);
    const pipes = { stdin: "null", stdout: "piped", stderr: "piped" };
    return new Deno.Command(program, {
      args: rest,
      clearEnv: true,
      ...pipes,
      ...options,
      env: { ...env, ...options.env },
    })
      .spawn();
  }

  /** Runs `daybook ...args` to its end. */
  async function run(args, { input = undefined, ...options } = {}) {
    const child = spawn(args, { stdin: input === undefined ? "null" : "piped", ...options });
    const feeding = input === undefined || new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
    const [{ code, stdout, stderr }] = await Promise.all([child.output(), feeding]);
    return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
  }

  /** The answer of `daybook ...args --json`, which must succeed. */
  async function json(...args) {
    const { code, stdout, stderr } = await run([...args, "--json"]);
    if (code !== 0) throw new Error(`daybook ${args.join(" ")} exited with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }

  async function dispose() {
    await context.close();
    await Deno.remove(root, { recursive: true });
  }

  return { root, home, env, keys, context, spawn, run, json, [Symbol.asyncDispose]: dispose };
}

/** The first truthy result of `probe`, which is tried until `timeoutMs` has passed. */
export async function until(what, probe, timeoutMs = 30_000) {
  for (const deadline = performance.now() + timeoutMs;;) {
    const result = await probe();
    if (result) return result;
    if (performance.now() > deadline) throw new Error(`timed out waiting for ${what}`);
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}
