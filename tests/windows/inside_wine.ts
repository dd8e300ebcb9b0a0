import assert from "node:assert/strict";
import { installPath } from "../../core/base/install.ts";
import { windowsPath, wine } from "./wine.ts";
import { DENO_EXE } from "./wine_setup.ts";

/** Runs `deno test` on `paths` with Deno's Windows build. */
async function testInside(paths) {
  await using windows = await wine();
  const argv = [windowsPath(DENO_EXE), "test", "-A", "--no-check", "--cached-only", ...paths];
  const { stdout, stderr } = await windows.run(argv, { cwd: installPath("") });
  const summary = /^ok \| [1-9]\d* passed.*/m.exec(stdout);
  assert.ok(summary, stdout + stderr);
  console.log([...stdout.match(/.* \.\.\. ignored/g) ?? [], summary[0]].join("\n"));
}

Deno.test("the adapter's tests pass inside Wine", () => {
  const names = [...Deno.readDirSync(installPath("tests/windows"))].map(({ name }) => `tests/windows/${name}`);
  return testInside(names.filter((name) => name.endsWith("_inside.ts")).sort());
});

Deno.test("the core's tests pass inside Wine", () => testInside(["core"]));
