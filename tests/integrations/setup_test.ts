import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { put } from "../../packaging/contents.ts";
import { session } from "../support/desktop_session.ts";
import { event, load, visit } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { converse } from "../support/terminal.ts";
import { furnish, userFiles } from "./machine.ts";

function machine() {
  const box = scratch();
  furnish(box);
  return box;
}

const ids = async (box, key) => (await box.json("setup")).steps.filter((step) => step[key]).map(({ id }) => id);
const outcomesOf = ({ results }) => Object.fromEntries(results.map(({ id, outcome }) => [id, outcome]));
const setUp = async (box, ...args) => outcomesOf(await box.json("setup", ...args));
const each = (outcome, names) => Object.fromEntries(names.map((name) => [name, outcome]));

Deno.test("with no terminal, setup lists what suits this machine and changes nothing", async () => {
  await using box = machine();
  const before = userFiles(box);
  assert.deepEqual(await ids(box, "suits"), [
    "desktop",
    "hook:bash",
    "editor:code",
    "agents:codex",
    "autostart",
    "key",
  ]);
  const { code, stdout } = await box.run(["setup"], { input: "y\n".repeat(9) });
  assert.equal(code, 0);
  assert.match(
    stdout,
    /^\[ \] Shell hook for bash \(hook:bash\)\n.*what failed\.\n +Adds two lines to ~\/\.bashrc\.$/m,
  );
  assert.doesNotMatch(stdout, /zsh|Gemini|daybook-key-/);

  const refusals = {
    "hook nonsense": /no step "nonsense".* hook, editor, agents/,
    "hook:csh": /hook:bash, hook:zsh/,
    "hook agents:codex --look-back 7d": /agents:codex must be agreed to/,
    "key": /add --yes/,
    "agents --yes": /Say how far back Codex may read/,
    "agents --yes --look-back soon": /length of time/,
    "accessibility": /no D-Bus session bus/,
  };
  for (const [line, message] of Object.entries(refusals)) {
    const { code, stdout, stderr } = await box.run(["setup", ...line.split(" ")]);
    assert.deepEqual([code, message.test(stdout + stderr)], [1, true], stdout + stderr);
  }
  assert.deepEqual([userFiles(box), existsSync(box.home)], [before, false]);

  box.env.DISPLAY = "";
  assert.deepEqual(await ids(box, "suits"), ["hook:bash", "editor:code", "agents:codex", "key"]);
});

Deno.test("setup and --remove can each be run twice, and leave the user's files, history and key", async () => {
  await using box = machine();
  await load(box, [visit(1, 0, 60, "kitty", "shop"), event(10, "kitty", "shop", "celadon", { visit: 1 })]);
  const before = userFiles(box);
  const plain = ["desktop", "hook:bash", "editor:code", "autostart"];
  assert.deepEqual(await setUp(box, "--yes"), each("done", plain));
  const named = ["hook:fish", "agents:codex", "agents:cursor"];
  assert.deepEqual(await setUp(box, ...named, "--yes", "--look-back", "7d"), each("done", named));
  const [{ key }] = (await box.json("setup", "key", "--yes")).results;
  const after = userFiles(box);
  assert.ok(after[".config/autostart/daybook.desktop"].includes(`Exec=env DAYBOOK_HOME=${box.home} `));
  assert.deepEqual(await setUp(box, "--yes"), each("unchanged", plain));
  assert.deepEqual(userFiles(box), after);

  assert.deepEqual(await setUp(box, "--remove", "editor", "key"), { "editor:code": "removed", key: "left" });
  assert.deepEqual(await setUp(box, "--remove"), each("removed", ["desktop", "hook:bash", "autostart", ...named]));
  assert.deepEqual(await setUp(box, "--remove"), {});
  assert.deepEqual(userFiles(box), before);
  assert.deepEqual([".config/fish", ".cursor"].filter((name) => existsSync(join(box.root, name))), []);
  assert.deepEqual((await box.json("agents", "list")).clients, []);
  assert.equal((await box.json("query", "celadon")).events.length, 1);
  assert.equal((await box.json("key", "show", "--yes")).key, key);
});

Deno.test("--remove goes on past a step that fails, and leaves what the user set up by hand", async () => {
  await using box = machine();
  const byHand = {
    ".zshrc": 'eval "$(daybook hook zsh)"\n',
    ".claude.json": '{"mcpServers":{"daybook":{"command":"daybook","args":["mcp"]}}}',
  };
  for (const [name, text] of Object.entries(byHand)) put(join(box.root, name), text);
  await box.json("setup", "hook:bash", "hook:fish", "agents:codex", "autostart", "--yes", "--look-back", "all");
  Deno.writeTextFileSync(join(box.root, ".config/fish/config.fish"), "set mine 1\n", { append: true });
  Deno.chmodSync(join(box.root, ".bashrc"), 0o444);
  put(join(box.root, ".codex/config.toml"), "[broken");

  const { code, stdout } = await box.run(["setup", "--remove"]);
  assert.equal(code, 1);
  assert.match(stdout, /\(hook:bash\): FAILED\.\n.*read-only/);
  assert.match(stdout, /\(hook:zsh\): left as it is\.\n.*line of your own/);
  assert.match(stdout, /\(agents:codex\): FAILED\.\n.*not valid TOML/);
  assert.match(stdout, /\(autostart\): removed/);
  const files = userFiles(box);
  assert.deepEqual({ ...files, ...byHand, ".config/fish/config.fish": "set mine 1\n" }, files);
  assert.deepEqual((await box.json("agents", "list")).clients, []);
});

Deno.test("on a terminal, setup asks about each step and an agent's limits, and shows the key only on a yes", async () => {
  await using box = machine();
  const first = await converse(box, ["setup"], [
    ["Desktop helper:", ""],
    ["Shell hook for bash:", "y"],
    ["Extension for VS Code:", "n"],
    ["Connect Codex:", "y"],
    ["How far back", "3d"],
    ["Which apps", ""],
    ["Start at login:", "n"],
    ["Recovery key:", "n"],
  ]);
  assert.doesNotMatch(first, /daybook-key-/);
  assert.deepEqual(await ids(box, "done"), ["hook:bash", "agents:codex"]);
  assert.deepEqual((await box.json("agents", "list")).clients, [
    { client: "codex", scopes: ["activity.read"], lookBack: "3d" },
  ]);
  const shown = await converse(box, ["setup", "key"], [["Recovery key:", "y"]]);
  assert.ok(shown.includes((await box.json("key", "show", "--yes")).key));
  await converse(box, ["setup", "--remove"], [["This undoes hook:bash and agents:codex.", "y"]]);
  assert.deepEqual(await ids(box, "done"), ["key"]);
});

Deno.test("--remove turns accessibility off only if daybook turned it on and no screen reader is on", async () => {
  await using desk = session();
  await desk.startBus();
  await desk.setAccessibility(true);
  await desk.json("enable-accessibility");
  assert.deepEqual(await setUp(desk, "accessibility", "--remove"), { accessibility: "left" });

  await desk.setAccessibility(false);
  assert.deepEqual(await setUp(desk, "accessibility"), { accessibility: "done" });
  assert.deepEqual(await setUp(desk, "accessibility", "--remove"), { accessibility: "removed" });
  assert.equal((await desk.json("accessibility")).on, false);

  await desk.json("enable-accessibility");
  await desk.setAccessibility(true, "ScreenReaderEnabled");
  const [{ outcome, message }] = (await desk.json("setup", "accessibility", "--remove")).results;
  assert.deepEqual([outcome, message], ["left", "A screen reader is using it."]);
});
