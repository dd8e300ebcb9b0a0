import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { event, load } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { converse } from "../support/terminal.ts";
import { connect } from "./client.ts";

const FILES = {
  claude: [".claude.json", ".claude/CLAUDE.md"],
  codex: [".codex/config.toml", ".codex/AGENTS.md"],
  gemini: [".gemini/settings.json", ".gemini/GEMINI.md"],
  cursor: [".cursor/mcp.json", ".cursor/skills/daybook/SKILL.md"],
};

/** A scratch HOME with `files` in it. */
function home(files = {}) {
  const box = scratch();
  const path = (name) => join(box.root, name);
  for (const [name, content] of Object.entries(files)) {
    Deno.mkdirSync(dirname(path(name)), { recursive: true });
    Deno.writeFileSync(path(name), typeof content === "string" ? new TextEncoder().encode(content) : content);
  }
  const read = (name) => Deno.readTextFileSync(path(name));
  /** Everything in HOME but daybook's data. */
  const tree = (folder = "") =>
    [...Deno.readDirSync(path(folder))].filter(({ name }) => name !== "data").flatMap(
      ({ name, isDirectory, isSymlink }) => {
        const at = join(folder, name);
        if (isDirectory) return [at, ...tree(at)];
        return `${at} ${
          isSymlink ? Deno.readLinkSync(path(at)) : `${Deno.statSync(path(at)).mode} ${Deno.readFileSync(path(at))}`
        }`;
      },
    ).sort();
  async function agents(args, env = {}) {
    const { code, stdout, stderr } = await box.run(["agents", ...args.split(" ")], { env });
    assert.equal(code, 0, stderr);
    return stdout;
  }
  return { ...box, path, read, tree, agents };
}

for (const [name, [settings, instructions]] of Object.entries(FILES)) {
  Deno.test(`${name}: the entry starts a server that reads history, and uninstall leaves nothing`, async () => {
    await using box = home();
    await load(box, [event(0, "Mail", "Inbox", "the offer")]);
    const before = box.tree();
    await box.agents(`install ${name} --yes`);
    const text = box.read(settings);
    const servers = name === "codex" ? getStaticTOMLValue(parseTOML(text)).mcp_servers : JSON.parse(text).mcpServers;
    const { command, args, env } = servers.daybook;
    assert.match(
      box.read(instructions),
      name === "cursor" ? /^---\nname: daybook\n[^]*search_history/ : /search_history/,
    );
    await using agent = await connect(box, { server: { command, args, cwd: "/", env: { HOME: box.home, ...env } } });
    assert.match((await agent.call("search_history", { text: "offer" })).text, /the offer/);
    assert.match((await agent.call("status")).text, /scopes: activity.read\./);
    await box.agents(`uninstall ${name}`);
    assert.equal((await agent.call("get_timeline")).isError, true);
    assert.deepEqual(box.tree(), before);
  });
}

Deno.test("it shows the change and needs a yes; it repeats; links, modes and marks survive", async () => {
  await using box = home({
    "dot/claude.json": '\ufeff{\r\n\t"mcpServers": {}\r\n}',
    "dot/AGENTS.md": "# Mine",
    ".codex/keep": "",
    ".claude/keep": "",
  });
  Deno.chmodSync(box.path("dot/claude.json"), 0o664);
  Deno.symlinkSync("dot/claude.json", box.path(".claude.json"));
  Deno.symlinkSync("../dot/config.toml", box.path(".codex/config.toml"));
  for (const link of [".claude/CLAUDE.md", ".codex/AGENTS.md"]) Deno.symlinkSync("../dot/AGENTS.md", box.path(link));
  const before = box.tree();

  const { code, stdout, stderr } = await box.run(["agents", "install", "claude"]);
  assert.match(stdout, /\.claude\.json gets the MCP server[^]*CLAUDE\.md gets daybook's instructions/);
  assert.deepEqual([code, /goes to its model's provider.*--yes/.test(stderr), box.tree()], [1, true, before]);
  assert.deepEqual((await box.json("agents", "list")).clients, []);

  await box.agents("install Claude --yes --look-back 7d");
  const once = box.tree();
  assert.match(await box.agents("install claude --yes"), /already has[^]*the last 7d/);
  assert.deepEqual(box.tree(), once);
  await box.agents("install codex --yes");
  assert.match(box.read("dot/config.toml"), /^\[mcp_servers.daybook\]/);
  await box.agents("uninstall claude");
  assert.equal(box.read("dot/AGENTS.md").match(/## daybook/g).length, 1, "Codex still reads this file");
  await box.agents("uninstall codex");
  assert.deepEqual(box.tree(), before);
});

Deno.test("each agent's own variables and settings say where its files are", async () => {
  await using box = home({
    "x/AGENTS.override.md": "Mine\n",
    "g/.gemini/settings.json": '{ "context": { "fileName": ["AGENTS.md"] } } // mine',
  });
  const env = { CLAUDE_CONFIG_DIR: box.path("c"), CODEX_HOME: box.path("x"), GEMINI_CLI_HOME: box.path("g") };
  const before = box.tree();
  for (const name of ["claude", "codex", "gemini"]) await box.agents(`install ${name} --yes`, env);
  const files =
    "c/.claude.json c/CLAUDE.md x/config.toml x/AGENTS.override.md g/.gemini/settings.json g/.gemini/AGENTS.md";
  for (const file of files.split(" ")) assert.match(box.read(file), /daybook/);
  for (const name of ["claude", "codex", "gemini"]) await box.agents(`uninstall ${name}`);
  assert.deepEqual(box.tree(), before);
});

Deno.test("a data folder is named in the entry only if it is not the usual one", async () => {
  await using box = home();
  for (const [XDG_DATA_HOME, expected] of [[box.path("xdg"), box.path("xdg/daybook")], ["", undefined]]) {
    await box.agents("install cursor --yes", { DAYBOOK_HOME: "", XDG_DATA_HOME });
    assert.equal(JSON.parse(box.read(FILES.cursor[0])).mcpServers.daybook.env.DAYBOOK_HOME, expected);
  }
  await box.agents("uninstall cursor");
  assert.doesNotMatch(box.read(FILES.cursor[0]), /daybook/, "the entry is found even with no record of the install");
});

Deno.test("a file that cannot be read or written is refused, and nothing changes", async () => {
  await using box = home({
    ".claude.json": '{"a": ',
    ".codex/AGENTS.md": new Uint8Array([0x63, 0x61, 0x66, 0xe9]),
    ".gemini/GEMINI.md": "Mine",
    ".cursor/mcp.json": "{}",
  });
  Deno.chmodSync(box.path(".gemini/GEMINI.md"), 0o444);
  // This fails only once mcp.json has been written, which must then be put back.
  Deno.symlinkSync("gone", box.path(".cursor/skills"));
  const before = box.tree();
  const messages = {
    claude: /not valid JSON/,
    codex: /AGENTS.md cannot be changed/,
    gemini: /read-only/,
    cursor: /SKILL.md cannot be changed/,
    vim: /the agents are/,
  };
  for (const [name, message] of Object.entries(messages)) {
    const { code, stderr } = await box.run(["agents", "install", name, "--yes"]);
    assert.deepEqual([code, message.test(stderr)], [1, true], stderr);
  }
  assert.deepEqual([box.tree(), (await box.json("agents", "list")).clients], [before, []]);
});

Deno.test("on a terminal it asks how far back and which apps, and again after a slip", async () => {
  await using box = home();
  await converse(box, ["agents", "install", "gemini"], [
    ["How far back", "3"],
    ["How far back", "3 days"],
    ["Which apps", "Firefox, Terminal"],
    ["Go ahead?", "y"],
  ]);
  assert.deepEqual((await box.json("agents", "list")).clients, [
    { client: "gemini", scopes: ["activity.read"], lookBack: "3 days", apps: ["Firefox", "Terminal"] },
  ]);
});
