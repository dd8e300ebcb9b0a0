import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { VERSION } from "../../core/base/version.ts";
import { SYSTEMS } from "../../packaging/contents.ts";
import { desktop } from "../support/desktop.ts";
import { scratch, until } from "../support/scratch.ts";
import { offline } from "./offline.ts";
import { assertComplete, cloneWorkingTree, failing, output, release, run } from "./tools.ts";
import { useAfterUpgrade, useEveryCommand, useForADay } from "./use.ts";

const NEXT = "99.0.0";
const WRITE_SHIMS = `const [npm, from, to] = process.argv.slice(1);
require("node:module").createRequire(npm)("cmd-shim")(from, to);`;

const npmPath = async () => Deno.realPathSync((await output(["sh", "-c", "command -v npm"])).trim());

/** A clean clone, and this machine's npm with no Deno on PATH and a prefix that has a space in it. */
async function machine({ root }) {
  const [clone, prefix] = [await cloneWorkingTree(join(root, "a clone")), join(root, "my programs")];
  const env = {
    PATH: `${failing(join(root, "no-deno"), "deno")}:${Deno.env.get("PATH")}`,
    npm_config_prefer_offline: "true",
    npm_config_yes: "false",
  };
  const npm = (cwd, ...args) => output(["npm", ...args], { cwd, env });
  return {
    clone,
    env,
    daybook: join(prefix, "bin", "daybook"),
    installed: join(prefix, "lib", "node_modules", "daybook"),
    install: (...args) => npm(root, "install", "--global", "--prefix", prefix, ...args),
    async pack(...args) {
      const [{ filename, files }] = JSON.parse(await npm(clone, "pack", "--json", "--silent", ...args));
      return { tarball: join(clone, filename), files: files.map(({ path }) => path) };
    },
  };
}

Deno.test("the tarball of a clean clone, installed without scripts", async (t) => {
  await using desk = await desktop();
  const { clone, daybook, install, installed, pack } = await machine(desk);
  const { tarball, files } = await pack();
  assert.deepEqual(files.filter((path) => /\.tsx?$/.test(path)), []);
  assert.equal(await output(["git", "status", "--porcelain"], { cwd: clone }), "");
  await install("--ignore-scripts", tarball);
  assertComplete(installed, SYSTEMS);
  const notices = Deno.readTextFileSync(join(installed, "dist", "THIRD-PARTY-NOTICES.txt"));
  for (const name of [/^commander /m, /^preact /m, /^@noble\/hashes /m, /Independent JPEG Group/]) {
    assert.match(notices, name);
  }

  await using app = await offline(desk, daybook);
  // The project that the user happens to be in is none of daybook's business.
  for (const name of ["package.json", "deno.json", "deno.lock"]) Deno.writeTextFileSync(join(desk.root, name), "{,");
  await useForADay(t, desk, app);
  await t.step("an app that is upgraded while it runs can still restart its recorder", async () => {
    await using _running = app.launch(daybook, "start", "--no-tray");
    const recorder = (other) =>
      until("a recorder", async () => {
        const { state, pid } = await app.json("status");
        return state === "recording" && pid !== other && pid;
      });
    const before = await recorder();
    await release(clone, NEXT);
    const { tarball } = await pack();
    // npm moves the package aside while it works. Here the recorder ends in that time.
    Deno.renameSync(installed, `${installed}-aside`);
    Deno.kill(before, "SIGKILL");
    const logged = (text) => Deno.readTextFileSync(join(desk.home, "daybook.log")).includes(text);
    await until("the supervisor to miss its programs", () => logged("failed The recorder cannot be started"));
    Deno.renameSync(`${installed}-aside`, installed);
    await install(tarball);
    await recorder(before);
  });
  await useAfterUpgrade(t, desk, app, NEXT);
  await useEveryCommand(t, desk, app);

  await t.step("the shims that npm writes on Windows run the launcher in Node", async () => {
    const shim = join(desk.root, "shim");
    await output(["node", "--eval", WRITE_SHIMS, "--", await npmPath(), Deno.realPathSync(daybook), shim]);
    assert.match(Deno.readTextFileSync(`${shim}.cmd`), /SET "_prog=node"/);
    assert.match(Deno.readTextFileSync(`${shim}.ps1`), /& "node\$exe"/);
    // This one is Git Bash's.
    const { code, stdout, stderr } = await run(["bash", shim, "show", "a b"], { env: desk.env });
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /'a b'/);
  });
});

Deno.test("an install from a git URL", async (t) => {
  await using desk = await desktop();
  const { clone, daybook, install, installed } = await machine(desk);
  // npm does not decode an escaped space in a git URL.
  Deno.symlinkSync(clone, join(desk.root, "repository"));
  const url = `git+file://${desk.root}/repository`;
  await install(url);
  assertComplete(installed, SYSTEMS);
  await using app = await offline(desk, daybook);
  await useForADay(t, desk, app);
  await release(clone, NEXT);
  await install(url);
  await useAfterUpgrade(t, desk, app, NEXT);
});

Deno.test("a package that npm neither built nor gave a Deno completes itself, or says how to", async () => {
  await using box = scratch();
  const { daybook, env, install, installed, pack } = await machine(box);
  await install("--ignore-scripts", (await pack("--ignore-scripts")).tarball);
  rmSync(join(installed, "node_modules"), { recursive: true });

  const noNpm = { PATH: `${failing(join(box.root, "no-npm"), "npm")}:${env.PATH}` };
  const failed = await run([daybook, "--version"], { env: noNpm });
  assert.equal(failed.code, 1);
  assert.match(failed.stderr, /could not fetch Deno.*try again when online/);

  assert.equal(await output([daybook, "--version"], { env }), `${VERSION}\n`);
  const again = await run([daybook, "agents", "prompt", "--json"], { env: box.env });
  assert.deepEqual([again.code, again.stderr], [0, ""]);
  assert.doesNotMatch(again.stdout, /cli\.ts/);
});
