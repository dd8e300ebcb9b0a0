import assert from "node:assert/strict";
import { join } from "node:path";
import { grant } from "../../core/operations/agents.ts";
import { TOOLS } from "../../core/mcp/tools/mod.ts";
import { event, load, T0, visit } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { connect, cursorOf } from "./client.ts";

const hoursAgo = (hours) => Math.floor((Date.now() - T0) / 1000 - hours * 3600);

Deno.test("scopes", async (t) => {
  await using box = scratch();
  await load(box, [event(hoursAgo(0.5), "Mail", "Inbox", "the offer")]);
  await using agent = await connect(box, { client: "Helper" });
  const search = () => agent.call("search_history", { text: "offer" });

  await t.step("every tool is listed, and all but status are refused with the command to run", async () => {
    const { tools } = await agent.sdk.listTools();
    const needs = {
      "activity.read": ["search_history", "get_timeline", "get_entry", "get_app_usage", "get_time_report", "get_recap"],
      "screen": ["get_desktop_context"],
      "recorder.control": ["pause", "resume", "get_settings"],
    };
    for (const [scope, names] of Object.entries(needs)) {
      for (const name of names) {
        assert.match((await agent.call(name)).text, RegExp(`\`daybook agents grant ${scope} --client helper\``));
      }
    }
    for (const { name } of tools) assert.equal((await agent.call(name)).isError, name !== "status", name);
    assert.deepEqual(
      Object.keys(tools.find(({ name }) => name === "search_history").inputSchema.properties),
      [
        "about",
        "order",
        "text",
        "regex",
        "since",
        "until",
        "app",
        "site",
        "kind",
        "failed",
        "limit",
        "cursor",
        "device",
      ],
    );
    assert.deepEqual(tools.filter((tool) => !tool.annotations.readOnlyHint).map(({ name }) => name), [
      "pause",
      "resume",
    ]);
  });

  await t.step("status tells of no capture without the scope", async () => {
    assert.match(
      (await agent.call("status")).text,
      /^state: off\. .*\nlocal time: \S+\nclient: helper\nscopes: none.*$/,
    );
  });

  await t.step("a grant and a revocation apply at the next call, to that client and scope alone", async () => {
    await box.json("agents", "grant", "activity.read", "--client", "other");
    assert.equal((await search()).isError, true);
    await box.json("agents", "grant", "Activity.Read", "--client", "HELPER");
    assert.match((await search()).text, /the offer/);
    assert.match((await agent.call("status")).text, /last capture/);
    assert.equal((await agent.call("pause")).isError, true);
    await box.json("agents", "revoke", "activity.read", "--client", "helper");
    assert.equal((await search()).isError, true);
  });

  await t.step("a client with no name is default, whatever it calls itself", async () => {
    await using nameless = await connect(box, { client: "" });
    await grant(box.context, { client: "claude", scope: "activity.read" });
    assert.match((await nameless.call("get_timeline")).text, /grant activity.read --client default`/);
    await grant(box.context, { client: "default", scope: "activity.read" });
    assert.equal((await nameless.call("get_timeline")).isError, false);
  });

  await t.step("a slip of the user's is refused with its cause", async () => {
    for (
      const [args, message] of [
        ["grant activity --client a", /the scopes are activity.read, screen/],
        ["grant screen --client a;b", /a name is up to 64/],
        ["grant screen --client a --look-back 7", /write a length of time/],
        ["revoke screen --client helpr", /no client "helpr".*helper/],
      ]
    ) {
      const { code, stderr } = await box.run(["agents", ...args.split(" ")]);
      assert.deepEqual([code, message.test(stderr)], [1, true], stderr);
    }
  });

  await t.step("a file that cannot be read grants nothing, says why, and is left as it is", async () => {
    const path = join(box.home, "agents.json");
    const good = { client: "helper", scopes: ["activity.read"] };
    for (const grants of [[{ ...good, lookback: "1h" }], [{ ...good, lookBack: "0h" }], [good, good], "{"]) {
      const content = JSON.stringify({ grants });
      Deno.writeTextFileSync(path, content);
      assert.match((await search()).text, /^Nothing is granted, because .*agents.json cannot be read/);
      assert.match((await agent.call("status")).text, /scopes: none[^]*cannot be read/);
      await assert.rejects(grant(box.context, { client: "helper", scope: "screen" }), /cannot be read/);
      assert.equal(Deno.readTextFileSync(path), content);
    }
  });
});

Deno.test("limits", async (t) => {
  await using box = scratch();
  const stay = (id, hours, app, word) => [
    visit(id, hoursAgo(hours), hoursAgo(hours - 0.1), app, `${word} title`),
    event(hoursAgo(hours) + 1, app, `${word} title`, `${word} note`, { visit: id }),
  ];
  await load(box, [
    ...stay(1, 30, "Mail", "older"),
    ...stay(2, 0.9, "Mail", "shown"),
    ...stay(3, 0.6, "Chat", "other"),
    ...stay(4, 0.3, "Mail", "shown"),
  ]);
  await using agent = await connect(box, { scopes: ["activity.read"] });
  const cursor = cursorOf((await agent.call("search_history", { text: "note", limit: 1 })).text);
  const limit = (...args) => box.json("agents", "grant", "activity.read", "--client", "test", ...args);
  await limit("--since", "2h", "--app", "mail");

  await t.step("about takes alternatives, and corrects only to words within the limits", async () => {
    const { text } = await agent.call("search_history", { about: ["oldr", "othr", "shwn notes"] });
    assert.match(text, /Corrected: "shwn" to "shown"\n. Not found: "oldr", "othr"/);
    assert.doesNotMatch(text, /older|other (title|note)/);
    assert.doesNotMatch((await agent.call("search_history", { text: "note oldr" })).text, /older/);
    assert.match((await box.json("agents", "log")).entries[1].terms.about, /^oldr \| othr \| shwn notes$/);
  });

  await t.step("nothing older or of another app shows, by search, cursor, id or count", async () => {
    const answers = [
      await agent.call("search_history", { regex: ".", since: "1w" }),
      await agent.call("search_history", { text: "note", cursor }),
      await agent.call("search_history", { since: "1w", app: "Chat" }),
      await agent.call("get_timeline", { since: "1w" }),
      await agent.call("get_app_usage", { since: "1w" }),
      await agent.call("get_time_report", { since: "1w", by: "app,title" }),
      await agent.call("get_recap", { since: "1w" }),
      await agent.call("status"),
    ];
    for (const { text } of answers) assert.match(text, /limited this client to the last 2h and 1 app;/);
    for (let id = 1; id <= 9; id++) answers.push(await agent.call("get_entry", { id }));
    for (const { text } of answers) assert.doesNotMatch(text, /older|other (title|note)|chat|last capture/i);
    assert.match(answers[4].text, /^12m in 1 app/);
    assert.equal(answers.filter(({ text }) => /^There is no event or visit/.test(text)).length, 5);
  });

  await t.step("a range that is wholly too old is refused, not called empty", async () => {
    for (const name of ["search_history", "get_timeline", "get_app_usage", "get_time_report", "get_recap"]) {
      const { isError, text } = await agent.call(name, { since: "2d", until: "1d" });
      assert.deepEqual([isError, /only the last 2h.*--look-back/.test(text)], [true, true]);
    }
  });

  await t.step("limits outlast other grants and revocations, until they are lifted", async () => {
    await box.json("agents", "revoke", "activity.read", "--client", "test");
    assert.deepEqual(await limit(), { client: "test", scopes: ["activity.read"], lookBack: "2h", apps: ["mail"] });
    assert.match((await limit("--apps", "Mail, Chta")).warning, /Nothing has been recorded of "Chta"/);
    await limit("--look-back", "all", "--apps", "all");
    assert.match((await agent.call("search_history", { text: "note" })).text, /other note[^]*older note/);
  });
});

Deno.test("the recorder's tools", async (t) => {
  await using box = scratch();
  const write = (settings) => Deno.writeTextFileSync(join(box.home, "config.json"), settings);
  await using agent = await connect(box, { scopes: ["recorder.control", "screen", "activity.read"] });
  const rules = { list: [{ id: 1, kind: "domain", value: "clinic.example" }] };
  const pauseNow = () => JSON.parse(Deno.readTextFileSync(join(box.home, "config.json"))).pause;

  await t.step("resume does not turn recording on", async () => {
    assert.match((await agent.call("resume")).text, /^state: off/);
  });

  await t.step("an agent ends its own pause, but can neither end nor take over the user's", async () => {
    write(JSON.stringify({ enabled: true }));
    await agent.call("pause", { for: "10m" });
    assert.equal(pauseNow().client, "test");
    await agent.call("resume");
    assert.equal(pauseNow(), undefined);
    await box.json("pause");
    await agent.call("pause", { for: "1s" });
    assert.match((await agent.call("resume")).text, /only the user can end it/);
    assert.equal((await agent.call("resume", { client: "other" })).isError, true);
    assert.deepEqual(pauseNow(), {});
    assert.match((await agent.call("get_desktop_context")).text, /is paused/);
  });

  await t.step("no rule or command line is named, even by an error", async () => {
    write(JSON.stringify({ rules, digests: { command: ["writer", "clinic"] } }));
    const { text } = await agent.call("get_settings");
    assert.match(text, /retentionDays: 90[^]*rules: 1 rule/);
    assert.doesNotMatch(text, /clinic/);
    for (const broken of ['{"rules": clinic.example}', JSON.stringify({ rules }).replace(".example", " ex ample")]) {
      write(broken);
      assert.match((await agent.call("get_desktop_context")).text, /settings cannot be read/);
      for (const name of Object.keys(TOOLS)) assert.doesNotMatch((await agent.call(name)).text, /clinic/, name);
    }
  });
});
