import assert from "node:assert/strict";
import { join } from "node:path";
import { VERSION } from "../../core/base/version.ts";
import { buildContents, put } from "../../packaging/contents.ts";
import { packWindows } from "../../packaging/windows.ts";
import { assertComplete, output } from "../packaging/tools.ts";
import { until } from "../support/scratch.ts";
import { windowsPath, wine } from "./wine.ts";

const PATIENCE_MS = 90_000;

Deno.test("the Windows zip", async (t) => {
  await using windows = await wine();
  const { root } = windows;
  await buildContents(join(root, "contents"));
  await output(["unzip", "-q", await packWindows(join(root, "contents"), root), "-d", join(root, "My Apps")]);
  assertComplete(join(root, "My Apps", "daybook"), [{ os: "windows", arch: "x86_64" }]);
  const file = (name) => windowsPath(join(root, "My Apps", "daybook", name));
  const options = { env: { DENO_DIR: windowsPath(join(root, "empty cache")) } };
  const run = (...args) => windows.run(["cmd", "/c", "call", file("daybook.cmd"), ...args], options);
  async function json(...args) {
    const { code, stdout, stderr } = await run(...args, "--json");
    assert.equal(code, 0, stderr);
    return JSON.parse(stdout);
  }

  await t.step("daybook.cmd is the command line", async () => {
    assert.equal((await run("--version")).stdout.trim(), VERSION);
    assert.equal((await run("qurey")).code, 1);
  });

  await t.step("a double click starts the app, with recording off, and leaves no console on the screen", async () => {
    windows.start(["start", file("Start daybook.cmd")], options);
    await until("the app", async () => (await json("status")).running, PATIENCE_MS);
    assert.equal((await json("status")).state, "off");
    const consoles = () => windows.attempt("xdotool", "search", "--onlyvisible", "--class", "conhost.exe");
    await until("no console", async () => !await consoles() && !(await windows.windows()).some(({ title }) => title));
  });

  await t.step("it records Notepad, and serves the viewer", async () => {
    await json("enable");
    put(join(root, "letter.txt"), "Dear vendor");
    await using _notepad = windows.start(["notepad", "letter.txt"]);
    await until("the text", async () => (await json("query", "Dear vendor")).count, PATIENCE_MS);
    assert.equal((await json("find", "vendors", "dear")).events[0].app.id, "notepad.exe");
    const { url } = await json("open", "--print-url");
    assert.match(await (await fetch(url)).text(), /<title>/);
    assert.deepEqual(await json("stop"), { stopped: true });
  });
});
