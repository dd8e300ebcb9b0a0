/** What a user does with an installed daybook, whichever package it came from. */

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { VIEWER_TITLE } from "../../core/privacy/rules/self.ts";
import { stopViewer } from "../../core/app/viewer/instance.ts";
import { put } from "../../packaging/contents.ts";
import { connect } from "../agents/client.ts";
import { event, jsonl, visit } from "../support/records.ts";
import { until } from "../support/scratch.ts";
import { STAND_IN_EDITOR } from "../support/stand_in_editor.ts";
import { everyCommand, output } from "./tools.ts";

const HOUR_MS = 3_600_000;
const WORDS = "the kiln reaches cone six";
const JPEG_IN_BASE64 = /^\/9j\//;

const programOf = (pid) => basename(Deno.readLinkSync(`/proc/${pid}/exe`));
const namesIn = (folder) => readdirSync(folder).sort();
const recording = (app) => until("recording", async () => (await app.json("status")).state === "recording");

/** An MCP client on the command that `agents install cursor` wrote down, started as an agent would. */
function cursor(desk, app) {
  const { command, args, env } = JSON.parse(Deno.readTextFileSync(join(desk.root, ".cursor", "mcp.json")))
    .mcpServers.daybook;
  const [enter, ...rest] = app.inside(command, ...args);
  return connect(desk, { server: { command: enter, args: rest, env: { ...app.env, ...env } } });
}

/** Ten minutes of work two hours ago, whose window has closed. */
function earlierWork() {
  const time = (minutes) => new Date(Date.now() - 2 * HOUR_MS + minutes * 60_000).toISOString();
  return jsonl([
    visit(1, 0, 0, "Mail", "Glaze order", { start: time(0), end: time(10) }),
    event(0, "Mail", "Glaze order", "Please send the celadon by Friday.", { ts: time(1), visit: 1 }),
  ]);
}

/** Records a real app, pictures it, shows the viewer, serves MCP and writes a digest. It leaves nothing running. */
export async function useForADay(t, desk, app) {
  await using _running = {
    [Symbol.asyncDispose]: () => Promise.all([app.run(["stop"]), stopViewer(desk.home)]),
  };
  let pictured;

  await t.step("it records an app and pictures it, in processes that are all Deno", async () => {
    await app.json("config", "screenshots.enabled", "true");
    const { pid } = app.launch(app.program, "start", "--enable");
    await recording(app);
    assert.deepEqual([pid, (await app.json("status")).pid].map(programOf), ["deno", "deno"]);
    await desk.mousepad(WORDS);
    await until("the text", async () => (await app.json("query", WORDS)).count);
    pictured = await until("a picture", async () => (await app.json("timeline")).visits.find((one) => one.screenshot));
  });

  await t.step("it finds what is half remembered", async () => {
    assert.ok((await app.text(["find", "cones", "reachs", "kiln"])).includes(WORDS));
  });

  await t.step("it records a command through the hook that it gives a shell", async () => {
    await app.json("hook", "bash", "--install");
    const shell = app.inside("script", "-qec", "bash -i", "/dev/null");
    await output(shell, { input: "ls no-such-glaze\nexit 0\n", env: app.env, clearEnv: true });
    const ran = await until("the command", async () => (await app.json("query", "no-such-glaze")).events[0]);
    assert.deepEqual([ran.text, ran.exit], ["ls no-such-glaze", 2]);
  });

  await t.step("it serves MCP by the command that it gives an agent", async () => {
    await app.json("agents", "install", "cursor", "--yes");
    await app.json("agents", "grant", "screenshots.read", "--client", "cursor");
    await using agent = await cursor(desk, app);
    assert.ok((await agent.call("search_history", { regex: "cone s.x" })).text.includes(WORDS));
    const { content } = await agent.call("get_screenshot", { id: pictured.id });
    assert.match(content.find(({ type }) => type === "image").data, JPEG_IN_BASE64);
  });

  await t.step("it shows the viewer in a window", async () => {
    assert.deepEqual(await app.json("open"), { shown: "window" });
    await until("the window", async () => (await desk.windows()).some(({ title }) => title.includes(VIEWER_TITLE)));
  });

  await t.step("it writes a digest", async () => {
    await app.text(["import", "-"], { input: earlierWork() });
    await app.json("config", "digests.enabled", "true");
    await app.json("digests", "run");
    assert.match(await app.text(["digests"]), /Glaze order/);
  });

  await t.step("it has its part for KDE", async () => {
    const env = { ...app.env, XDG_CURRENT_DESKTOP: "KDE", WAYLAND_DISPLAY: "none" };
    await app.text(["desktop", "install", "--yes"], { env });
    assert.match(Deno.readTextFileSync(join(desk.root, ".local/share/kwin/daybook-windows.js")), /callDBus/);
    await app.json("desktop", "uninstall");
  });

  await t.step("it has its part for GNOME", async () => {
    const env = { ...withStandIns(desk, app), XDG_CURRENT_DESKTOP: "GNOME", WAYLAND_DISPLAY: "none" };
    await app.text(["desktop", "install", "--yes"], { env });
    const written = namesIn(join(desk.root, ".local/share/gnome-shell/extensions/windows@daybook"));
    assert.deepEqual(written, [...namesIn(installPath("integrations/gnome")), "trusted.json"].sort());
    await app.text(["desktop", "uninstall"], { env });
  });

  await t.step("it has its extension for an editor", async () => {
    const env = withStandIns(desk, app);
    await app.text(["editor", "install", "--command", "code", "--yes"], { env });
    const packed = (await output(["unzip", "-Z1", join(desk.root, "stand-ins", "code.vsix")])).split("\n");
    for (const name of namesIn(installPath("integrations/vscode"))) assert.ok(packed.includes(`extension/${name}`));
    await app.text(["editor", "uninstall", "--command", "code"], { env });
  });

  await app.json("autostart", "on");
}

/** After `useForADay` and an upgrade: what was written down for the agent and for login still runs daybook. */
export async function useAfterUpgrade(t, desk, app, version) {
  await t.step("after an upgrade, the agent's command and the login entry run the new version", async () => {
    await using agent = await cursor(desk, app);
    assert.equal(agent.sdk.getServerVersion().version, version);
    assert.ok((await agent.call("search_history", { text: WORDS })).text.includes(WORDS));
    app.launch("gio", "launch", join(desk.root, ".config", "autostart", "daybook.desktop"));
    await using _running = { [Symbol.asyncDispose]: () => app.run(["stop"]) };
    await recording(app);
  });
}

/** An environment whose `ssh` runs its command here, and whose editor and GNOME only keep what they are given. */
function withStandIns(desk, app) {
  const folder = join(desk.root, "stand-ins");
  put(join(folder, "ssh"), '#!/bin/sh\nfor last; do :; done\nexec sh -c "$last"\n', 0o755);
  put(join(folder, "code"), STAND_IN_EDITOR, 0o755);
  put(join(folder, "gnome-shell"), "#!/bin/sh\necho GNOME Shell 48.0\n", 0o755);
  put(join(folder, "gsettings"), '#!/bin/sh\n[ "$1" = get ] || echo "$4" >"$0.$3"\ncat "$0.$3"\n', 0o755);
  return { ...app.env, PATH: `${folder}:${dirname(app.program)}:${app.env.PATH}` };
}

/** After `useForADay`: runs each command, so that a library that only the bundle breaks is noticed. */
export async function useEveryCommand(t, desk, app) {
  await t.step("every command works from the bundle", async () => {
    const [{ id }] = (await app.json("query", "celadon")).events;
    const [digest] = (await app.json("digests")).digests;
    const lines = `
      now | doctor | enable-accessibility | status | pause --for 1h | resume | disable | enable | stop
      query --grep cel+adon --since monday | show ${id} | timeline | apps | config | scrub | completion zsh | mcp
      export --format csv | backup copy.db | import copy.db | autostart off | key | key show --yes
      rules | rules list | rules mode exclude | rules add --domain bank.example | rules remove 1 | rules preset health
      find celadn | report --by day,project | recap | ocr | ocr add kitty | ocr remove kitty | hook | hook bash
      projects | projects add shop --title glaze | projects list | projects remove shop
      devices | devices add here --ssh here | devices list | query celadon --device here
      devices remove here | devices serve | editor | editor install --command code --yes | editor uninstall --command code
      recover | desktop | desktop install --yes | desktop uninstall
      digests | digests run | digests delete ${digest.id} | delete ${id} --yes | clear --all --yes
      agents | agents list | agents log | agents prompt | agents install codex --yes | agents uninstall codex
      agents grant screen --client other | agents revoke all --client other
      setup | setup hook:bash editor:code | setup hook editor --remove`.trim().split(/\s*[|\n]\s*/);
    const env = withStandIns(desk, app);
    for (const line of lines) await app.text(line.split(" "), { input: "", env });
    await app.text(["key", "restore"], { input: await app.text(["key", "show", "--yes"]) });
    const run = [...lines, "key restore", "start", "open"];
    const missed = (await everyCommand()).map(({ path }) => path.join(" "))
      .filter((name) => !run.some((line) => `${line} `.startsWith(`${name} `)));
    assert.deepEqual(missed, []);
  });
}
