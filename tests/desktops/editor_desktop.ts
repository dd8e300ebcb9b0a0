/** The extension in VS Code's real workbench. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { put } from "../../packaging/contents.ts";
import { openWorkbench, provideCodeServer } from "../support/code_server.ts";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";

Deno.test("the extension reports lines, typing, selections, commands and problems, and no secret", async () => {
  await using desk = await desktop();
  const project = join(desk.root, "harbour");
  const notes = join(project, "notes.txt");
  put(notes, Array.from({ length: 300 }, (_, at) => `berth ${at} is free\n`).join(""));
  put(join(project, ".env"), "GREETING=unwanted-dotenv\n");
  put(join(project, "broken.json"), '{\n  "tide": 1\n  "moon": 2\n}\n');
  await desk.exec("git", "init", "--quiet", "--initial-branch", "spring-tide", project);
  await provideCodeServer(desk);
  const editor = (...args) => desk.json("editor", ...args, "--command", "code-server");
  assert.deepEqual(await editor("install", "--yes"), { editors: [{ command: "code-server", installed: true }] });
  // VS Code may give no output for a command that ends at once.
  const slowLs = 'ls() { sleep 0.3; command ls "$@"; }';
  put(join(desk.root, ".bashrc"), `HISTCONTROL=ignoreboth; PS1='$(touch ~/prompted)$ '; ${slowLs}\n`);
  await desk.json("hook", "bash", "--install");
  await desk.record();
  await openWorkbench(desk, project, "notes.txt");

  const reported = (text, kind = "content.snapshot") =>
    until(
      `${kind} with ${text}`,
      async () =>
        (await desk.exported()).findLast((event) =>
          event.source === "editor" && event.kind === kind && event.text.includes(text)
        ),
      60_000,
    );
  async function openFile(name) {
    await desk.exec("code-server", "--reuse-window", join(project, name));
    await desk.titled(RegExp.escape(name));
  }

  const visible = await reported("berth 3 is free");
  assert.deepEqual([visible.file, visible.workspace], [notes, project]);
  assert.doesNotMatch(visible.text, /berth 200/);

  await desk.click(700, 300);
  await desk.key("ctrl+End");
  await desk.type("the pilot boards at noon\n", { keyMs: 40 });
  const typed = await reported("noon", "text.committed");
  assert.deepEqual([typed.text, typed.branch], ["the pilot boards at noon", "spring-tide"]);
  await desk.key("Up", "Up", "shift+End");
  assert.equal((await reported("berth", "selection.changed")).text, "berth 299 is free");

  await desk.json("pause");
  await until(
    "the pipe to close",
    async () => await desk.attempt("test", "!", "-e", join(desk.home, "channel")) === "",
  );
  await desk.key("ctrl+End");
  await desk.type("unwanted-paused\n", { keyMs: 40 });
  await desk.key("ctrl+s");
  await until("the file to be saved", () => Deno.readTextFileSync(notes).includes("unwanted-paused"));
  await desk.json("resume");
  await desk.type("after the pause", { keyMs: 40 });
  await reported("after the pause");

  await openFile(".env");
  await desk.type("MORE=unwanted-typed\n", { keyMs: 40 });
  await desk.key("ctrl+a");
  await openFile("broken.json");
  assert.match((await reported("Expected comma")).text, /^broken\.json:3:3: error: Expected comma/);

  await desk.key("ctrl+grave");
  await until("the terminal", () => existsSync(join(desk.root, "prompted")));
  await desk.type(" echo unwanted-spaced\ncat .env\nls /no-such-quay\n", { keyMs: 60 });
  assert.match((await reported("No such file")).text, /^\$ ls \/no-such-quay\nls: cannot access/);
  await desk.type(" echo unwanted-spaced-later\n", { keyMs: 60 });
  await desk.type("ls -d /usr\n", { keyMs: 60 });
  await reported("$ ls -d /usr");
  const all = await desk.exported();
  const failed = all.filter(({ kind, exit }) => kind === "command.ran" && exit);
  assert.deepEqual(failed.map(({ text, exit, cwd }) => [text, exit, cwd]), [["ls /no-such-quay", 2, project]]);
  assert.doesNotMatch(JSON.stringify(all), /unwanted/);

  assert.deepEqual(await editor("uninstall"), { editors: [{ command: "code-server", installed: false }] });
});
