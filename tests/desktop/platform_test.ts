import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readText } from "../../core/base/files.ts";
import { installPath } from "../../core/base/install.ts";
import { execLine } from "../../ffi/linux/shell/desktop_entry.ts";
import { openExternal } from "../../ffi/linux/shell/open_external.ts";
import { prepare } from "../../ffi/linux/setup/prepare.ts";
import { desktop } from "../support/desktop.ts";
import { isolatedTest } from "../support/desktop_observer.ts";
import { scratch, until } from "../support/scratch.ts";

Deno.test("with no desktop session, start says so and points to the demo", async () => {
  await using box = scratch();
  const { code, stderr } = await box.run(["start", "--enable"]);
  assert.notEqual(code, 0);
  assert.match(stderr, /no desktop session.*deno task demo/s);
  const { checks } = JSON.parse((await box.run(["doctor", "--json"])).stdout);
  assert.equal(checks.find(({ name }) => name === "display").ok, false);
});

Deno.test("on a terminal, the start task offers accessibility, and turns it on only if the user agrees", async () => {
  await using desk = await desktop({ accessibility: false });
  for (const [answer, state] of [["n", "blocked"], ["y", "recording"]]) {
    const log = join(desk.root, `terminal-${answer}`);
    const task = `'${Deno.execPath()}' task start --enable --no-tray`;
    await using terminal = desk.launch(["script", "-qfec", task, log], { cwd: installPath(""), stdin: "piped" });
    await until("the question", () => readText(log)?.includes("Turn it on now?"));
    const keys = terminal.child.stdin.getWriter();
    await keys.write(new TextEncoder().encode(`${answer}\r`));
    await until(state, async () => (await desk.json("status")).state === state);
    assert.match(readText(log), /`npx deno task cli` is `daybook`/);
    await desk.json("stop");
  }
});

Deno.test("the demo records real apps and prints what a query finds", async () => {
  const args = ["run", "-A", fileURLToPath(new URL("demo.ts", import.meta.url))];
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  assert.ok(success, new TextDecoder().decode(stderr));
  assert.match(new TextDecoder().decode(stdout), /daybook query invoice.*No such file.*if the invoice comes first/s);
});

Deno.test("the self-test records a window of its own, and its report holds no captured text", async () => {
  await using desk = await desktop();
  await desk.mousepad("nobody's business", { name: "secret-plans.txt" });
  const { code, stdout } = await desk.run(["doctor", "--self-test"]);
  assert.match(stdout, /^ok +recording/m);
  assert.doesNotMatch(stdout, /business|secret-plans/);
  assert.equal(code, 0, stdout);
});

Deno.test("the process that captures can leave no core dump", async () => {
  await using desk = await desktop();
  await desk.record();
  assert.match(Deno.readTextFileSync(`/proc/${(await desk.json("status")).pid}/limits`), /^Max core file size +0 +0 /m);
});

Deno.test("desktop install adds a menu entry that runs this copy, and leaves the user's own alone", async () => {
  await using box = scratch({ env: { XDG_DATA_DIRS: "/nonexistent" } });
  const path = join(box.root, ".local/share/applications/daybook.desktop");
  assert.match((await box.run(["desktop", "install"])).stderr, /menu entry.*--yes/);
  assert.deepEqual((await box.json("desktop", "install", "--yes")).missing, []);
  const entry = Deno.readTextFileSync(path);
  assert.ok(Deno.statSync(entry.match(/^Icon=(.*)/m)[1]).isFile);
  const args = ["-c", entry.match(/^Exec=(.*) open --launch$/m)[1] + " status --json"];
  const { stdout } = await new Deno.Command("sh", { args, env: { ...box.env, DAYBOOK_HOME: "" } }).output();
  assert.equal(JSON.parse(new TextDecoder().decode(stdout)).home, box.home);
  assert.equal((await box.json("desktop", "uninstall")).missing.length, 1);

  Deno.writeTextFileSync(path, "[Desktop Entry]\nName=Mine\n");
  await box.json("desktop", "install");
  await box.json("desktop", "uninstall");
  assert.match(Deno.readTextFileSync(path), /Mine/);
});

Deno.test("the doctor takes an excluded app for no fault", async () => {
  await using desk = await desktop();
  await desk.mousepad();
  await desk.json("rules", "add", "--app", "mousepad");
  assert.match((await desk.run(["doctor"])).stdout, /ok +Mousepad \(mousepad\): not recorded/);
});

/** Puts a program on the PATH of this process that notes its arguments, and gives a way to read them. */
function recordCalls(root, name, exitCode = 0) {
  const log = join(root, `${name}.log`);
  Deno.writeTextFileSync(log, "");
  Deno.writeTextFileSync(join(root, name), `#!/bin/sh\necho "$@" >> '${log}'\nexit ${exitCode}\n`, { mode: 0o755 });
  Deno.env.set("PATH", root);
  return () => Deno.readTextFileSync(log).split("\n").filter(Boolean);
}

isolatedTest(import.meta, "a missing library is named, and installed only if the user agrees", async () => {
  await using box = scratch();
  Deno.env.set("DISPLAY", ":unused");
  const calls = recordCalls(box.root, Deno.uid() === 0 ? "apt-get" : "sudo");
  const findMissing = () => calls().length < 2 ? [{ name: "libatspi.so.0", debian: "libatspi2.0-0" }] : [];
  globalThis.confirm = () => false;
  await assert.rejects(prepare(findMissing), /needs libatspi\.so\.0.*apt-get install -y libatspi2\.0-0/);
  assert.deepEqual(calls(), []);
  globalThis.confirm = () => true;
  await prepare(findMissing);
  assert.deepEqual(calls().map((call) => call.replace("apt-get ", "")), ["update", "install -y libatspi2.0-0"]);
});

isolatedTest(import.meta, "a URL goes to the first opener that works, and it is an error if none does", async () => {
  await using box = scratch();
  recordCalls(box.root, "xdg-open", 3);
  await assert.rejects(openExternal("http://127.0.0.1/"), /Install xdg-utils/);
  const calls = recordCalls(box.root, "gio");
  await openExternal("http://127.0.0.1/?a=$b&c");
  assert.deepEqual(await until("the opener", () => calls()[0]), "open http://127.0.0.1/?a=$b&c");
});

Deno.test("autostart is an entry that the desktop's own settings can turn off", async () => {
  await using box = scratch();
  const entry = join(box.root, ".config", "autostart", "daybook.desktop");
  assert.deepEqual([await box.json("autostart"), await box.json("autostart", "on")], [{ on: false }, { on: true }]);
  assert.match(Deno.readTextFileSync(entry), /^Exec=.* start$/m);
  Deno.writeTextFileSync(entry, "Hidden=true\n", { append: true });
  assert.deepEqual(await box.json("autostart"), { on: false });
  await box.json("autostart", "off");
  assert.throws(() => Deno.statSync(entry), Deno.errors.NotFound);
});

Deno.test("GLib starts an Exec line with exactly the arguments that went into it", async () => {
  await using box = scratch();
  const words = ["two words", 'a "quote"', "100%", "%u", "$HOME", "back\\slash", "`tick`", "it's", "港"];
  const [entry, output] = [join(box.root, "test.desktop"), join(box.root, "words")];
  const argv = ["sh", "-c", `printf '%s\\n' "$@" > "$0.tmp" && mv "$0.tmp" "$0"`, output, ...words];
  Deno.writeTextFileSync(entry, `[Desktop Entry]\nType=Application\nName=test\nExec=${execLine(argv)}\n`);
  await new Deno.Command("gio", { args: ["launch", entry], env: box.env, clearEnv: true }).output();
  const written = await until("the program", () => Deno.readTextFile(output).catch(() => ""));
  assert.deepEqual(written.trimEnd().split("\n"), words);
});
