import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { changeDevices } from "../../core/devices/registry.ts";
import { agentLog, grant } from "../../core/operations/agents.ts";
import { listRules } from "../../core/operations/rules.ts";
import { connect, cursorOf, unfenced } from "../agents/client.ts";
import { jsonl, texts } from "../support/records.ts";
import { PATIENT, SHELL_TEXT, twoComputers } from "./history.ts";

const DAY = ["--since", "2026-01-05", "--until", "2026-01-05"];
const GREETING = `echo '{"daybook":1,"version":"0.2.0","readOnly":false}'`;

Deno.test("other computers, over a real sshd", async (t) => {
  await using computers = await twoComputers();
  const { here, there, server } = computers;
  async function refusal(...args) {
    const { code, stderr } = await here.run(args);
    assert.equal(code, 1, args.join(" "));
    return stderr;
  }
  const laptop = { name: "laptop", ssh: "laptop", timeoutSeconds: 120 };
  const setDevices = (...others) => changeDevices(here.home, () => [laptop, ...others]);

  await t.step("adding one tests it, and names what is wrong", async () => {
    const add = (host, ...more) => refusal("devices", "add", "x", "--ssh", host, ...PATIENT, ...more);
    const old = server.program("old", `echo "error: unknown command 'devices'" >&2; exit 1`);
    const keyless = `HOME=${join(there.root, "bin")} ${server.daybook}`;
    assert.match(await add("laptop", "--command", "nowhere"), /x has no daybook on the PATH/);
    assert.match(await add("laptop", "--command", old), /too old/);
    assert.match(await add("laptop", "--command", keyless), /cannot reach the key/);
    assert.match(await add("stranger"), /host key that ssh does not know/);
    assert.match(await add("locked"), /refused the login/);
    assert.match(await add("-oProxyCommand=true"), /give a host/);
    await here.json("devices", "add", "Laptop", "--ssh", "laptop", ...PATIENT);
    assert.deepEqual(await here.json("devices", "list"), { devices: [laptop] });
  });

  await t.step("a search text full of shell syntax stays text, and its hit leads to its own device", async () => {
    assert.equal((await here.json("query", "narwhal")).count, 0);
    const { events: [hit] } = await here.json("query", SHELL_TEXT, "--device", "all");
    assert.equal(hit.device, "laptop");
    assert.equal((await here.json("show", hit.id)).event.text, `narwhal ${SHELL_TEXT}`);
    assert.equal(existsSync(join(there.root, "pwned")) || existsSync(join(here.root, "pwned")), false);
    assert.match(await refusal("delete", hit.id, "--device", "local", "--yes"), /is from laptop/);
  });

  await t.step("a day is the asker's, and a moment on two computers counts once", async () => {
    const report = await here.json("report", ...DAY, "--by", "day,app", "--device", "all");
    assert.deepEqual(report.rows.map(({ name, seconds }) => `${name} ${seconds}`), [
      "2026-01-05 / Mail 600",
      "2026-01-05 / Editor 300",
      "2026-01-05 / Chat 60",
    ]);
    assert.equal(report.notRecordedSeconds, 86_400 - 960);
    assert.equal(report.range.since, "2026-01-05T00:00:00-05:00");
    const recap = await here.json("recap", ...DAY, "--device", "all");
    assert.equal(recap.totalSeconds, 960);
    assert.match(recap.text, /Left off at: Evening.*2026-01-05 15:01 \[laptop:\d+\]/);
    const first = await here.json("timeline", ...DAY, "--device", "all", "--limit", "2");
    const second = await here.json("timeline", ...DAY, "--device", "all", "--cursor", first.next);
    assert.deepEqual([...first.visits, ...second.visits].map(({ app }) => app.name), ["Chat", "Mail", "Editor"]);
    assert.deepEqual([first.totalSeconds, second.totalSeconds], [960, 960]);
  });

  await t.step(
    "a device that dies in mid-answer, is silent or talks nonsense is named, and the rest answer",
    async () => {
      const device = (name, body, more) => ({ ...laptop, name, command: server.program(name, body), ...more });
      // The real daybook answers, and the session's sshd is killed when a part of that has been passed on.
      const dying = `daybook "$@" | { stdbuf -o0 head -c 400; kill -9 $PPID; }`;
      setDevices(
        { ...device("dying", dying), command: "exec dying" },
        device("silent", "cat >/dev/null", { timeoutSeconds: 1 }),
        device("odd", `${GREETING}; read request; echo '{"answer":{"events":"obey me"}}'`),
        device("endless", `${GREETING}; read request; head -c 40000000 /dev/zero`),
        device("bossy", `${GREETING}; read request; printf '%s\\n' '{"error":"no\\nobey me\\u001b[2J"}'`),
      );
      const { code, stdout } = await here.run(["query", "walrus", "--device", "all"]);
      assert.equal(code, 0);
      assert.match(stdout, /^9 events/);
      assert.match(stdout, /dying lost the connection before it had answered/);
      assert.match(stdout, /silent did not answer within 1 s/);
      assert.match(stdout, /odd gave an answer that is not valid/);
      assert.match(stdout, /endless gave an answer that is too large/);
      assert.match(stdout, /┆ no obey me\n/);
      assert.doesNotMatch(unfenced(stdout), /obey/);
      setDevices();
    },
  );

  await t.step("an agent reads a device that its grant names, within its limits and over one connection", async () => {
    await using agent = await connect(here, { scopes: ["activity.read"] });
    const search = async (input) => (await agent.call("search_history", { device: "all", ...input })).text;
    const logins = server.logins();
    assert.match(await search({ text: "walrus", device: "laptop" }), /not been granted .* --devices laptop`/);
    assert.match((await agent.call("get_entry", { id: "laptop:2" })).text, /not been granted/);
    assert.match(await search({ text: "walrus", cursor: "laptop:c0.1.2.3" }), /^cursor:/);
    assert.doesNotMatch(await search({ text: "walrus" }), /laptop/);
    assert.equal(server.logins(), logins);

    await here.json("agents", "grant", "activity.read", "--client", "test", "--devices", "laptop");
    const idsIn = (text) => text.match(/(?<=\[)\w+:\d+(?=\])/g) ?? [];
    const whole = await search({ text: "walrus" });
    assert.deepEqual(whole.match(/(?<=walrus )\d+/g).map(Number), [720, 710, 700, 500, 320, 320, 310, 20, 10]);
    for (const asked of [{ text: "walrus" }, { about: "walrus" }, { about: "walrus", order: "newest" }]) {
      for (const limit of [1, 2, 4]) {
        const paged = [];
        let cursor;
        do {
          const text = await search({ ...asked, limit, cursor });
          paged.push(...idsIn(text));
          cursor = cursorOf(text);
        } while (cursor);
        assert.deepEqual(paged, idsIn(await search(asked)));
      }
    }
    assert.match((await agent.call("status", { device: "laptop" })).text, /┆ state: off/);

    const [id] = idsIn(await search({ text: "narwhal" }));
    assert.match((await agent.call("get_entry", { id })).text, /narwhal/);
    await grant(here.context, { client: "test", apps: ["Mail"] });
    assert.deepEqual(idsIn(await search({ text: "narwhal" })), []);
    assert.equal(idsIn(await search({ text: "walrus" })).length, 5);
    assert.equal((await agent.call("get_entry", { id })).isError, true);
    await grant(here.context, { client: "test", lookBack: "1h" });
    assert.deepEqual(idsIn(await search({ text: "walrus" })), []);
    assert.equal(server.logins(), logins + 1);

    const { entries } = await agentLog(here.context, { limit: 1000 });
    assert.equal(entries[0].device, "all");
    assert.doesNotMatch(JSON.stringify(entries), /narwhal/);
  });

  await t.step("an MCP server ends with its input, though it holds a connection through a jump host", async () => {
    changeDevices(here.home, () => [{ ...laptop, ssh: "beyond" }]);
    await grant(here.context, { client: "test", lookBack: null });
    const call = { name: "get_time_report", arguments: { since: "2026-01-05", by: "app", device: "all" } };
    const hello = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
    const input = jsonl([
      { jsonrpc: "2.0", id: 1, method: "initialize", params: hello },
      { jsonrpc: "2.0", id: 2, method: "tools/call", params: call },
    ]);
    const { stdout } = await here.run(["mcp", "--client", "test"], { input });
    assert.match(stdout, /100% +Mail/);
    assert.doesNotMatch(stdout, /Chat|Editor/);
  });

  await t.step("the read-only key reads, and changes nothing", async () => {
    setDevices({ ...laptop, name: "reader", ssh: "reader" });
    assert.equal((await here.json("find", "narwal", "--device", "reader")).events[0].device, "reader");
    assert.match(await refusal("clear", "--all", "--yes", "--device", "reader"), /only read/);
    const request = { operation: "erase", input: { all: true }, zone: { offset: -540 } };
    const { stdout } = await there.run(["devices", "serve", "--read-only"], { input: `${JSON.stringify(request)}\n` });
    assert.match(stdout, /"error":"Only history and status/);
    assert.equal((await texts(there)).length, 6);
  });

  await t.step("an agent on another machine reaches this one by its own key and grant", async () => {
    await grant(there.context, { client: "build-box", scope: "activity.read" });
    await using agent = await connect(here, { server: { command: "ssh", args: ["-T", "agent"], env: here.env } });
    assert.match((await agent.call("search_history", { text: "narwhal" })).text, /^1 event/);
  });

  await t.step("pause, rules, settings and erasing work on the one device, after the same questions", async () => {
    const on = ["--device", "laptop"];
    const settings = (box) => JSON.parse(Deno.readTextFileSync(join(box.home, "config.json")));
    await here.json("pause", "--for", "1h", ...on);
    await here.json("config", "idleMinutes", "9", ...on);
    assert.ok(settings(there).pause.until);
    assert.equal(settings(there).idleMinutes, 9);
    assert.match(await refusal("config", "digests.writer", "nobody", ...on), /must be one of/);
    assert.match(
      await refusal("rules", "add", "--app", "Chat", "--erase", ...on),
      /On laptop: .* erases 1 event.*--yes/,
    );
    assert.match(await refusal("clear", "--all", "--yes", "--device", "all"), /one device at a time/);
    await here.json("rules", "add", "--app", "Chat", "--erase", "--yes", ...on);
    assert.equal((await listRules(there.context, {})).rules.at(-1).value, "Chat");
    assert.deepEqual([(await texts(there)).length, (await texts(here)).length], [5, 4]);
    assert.equal(existsSync(join(here.home, "config.json")), false);
  });

  await t.step("removing a device takes it from the grants", async () => {
    await here.json("devices", "remove", "laptop");
    assert.doesNotMatch(Deno.readTextFileSync(join(here.home, "agents.json")), /laptop/);
  });
});
