import assert from "node:assert/strict";
import { join } from "node:path";
import { filesHolding } from "../../tests/support/canary.ts";
import { event, load, NOW, texts } from "../../tests/support/records.ts";
import { scratch } from "../../tests/support/scratch.ts";
import { addPreset, addRule, listRules, removeRule, rulePresets, setRuleMode } from "../operations/rules.ts";
import { updateSettings } from "../settings/file.ts";
import { compileRules } from "../privacy/rules/mod.ts";
import { readSettings } from "../settings/file.ts";

const HISTORY = [
  event(0, "Chromium", "Account", "balance zebracanary", { url: "https://login.bänk.example/" }),
  event(60, "Mousepad", "notes.txt", "buy milk"),
];

Deno.test("rules add --erase asks first, then adds the rule and erases what it matches", async () => {
  await using box = scratch({ now: () => NOW });
  await load(box, HISTORY);
  const args = ["rules", "add", "--domain", "HTTPS://www.Bänk.example/login", "--erase"];

  const refused = await box.run(args);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /erases 1 event and 1 visit.*--yes/);
  assert.equal((await listRules(box.context, {})).rules.length, 1);
  assert.notDeepEqual(filesHolding(box.home, "zebracanary"), []);

  const { rule, erased, warning } = await box.json(...args, "--yes");
  assert.deepEqual([rule, erased.events, warning], [
    { id: 2, kind: "domain", value: "xn--bnk-qla.example", include: false },
    1,
    undefined,
  ]);
  assert.deepEqual(await texts(box), ["buy milk"]);
  assert.deepEqual(filesHolding(box.home, "zebracanary"), []);
});

Deno.test("rules are listed and removed by id, and bad input is refused by name", async () => {
  await using box = scratch();
  assert.match((await box.run(["rules", "list"])).stdout, /1 {2}exclude title "password" as a word/);
  assert.deepEqual((await box.json("rules", "remove", "1")).rules, []);
  const refusals = [
    [["remove", "1"], /no rule 1/],
    [["add"], /exactly one of/],
    [["add", "--app", "a", "--app", "b"], /one rule at a time/],
    [["add", "--domain", "my bank"], /not a domain/],
    [["add", "--app", "a", "--include", "--erase"], /cannot be used with/],
    [["lsit"], /lsit/],
  ];
  await Promise.all(refusals.map(async ([args, message]) => {
    const { code, stderr } = await box.run(["rules", ...args]);
    assert.notEqual(code, 0);
    assert.match(stderr, message);
  }));
  assert.deepEqual((await listRules(box.context, {})).rules, []);
});

Deno.test("a rule that will have no effect comes with a warning", async () => {
  await using box = scratch({ now: () => NOW });
  await load(box, HISTORY);
  const warning = async (input) => (await addRule(box.context, input)).warning;
  assert.equal(await warning({ kind: "app", value: "MousePad" }), undefined);
  assert.match(await warning({ kind: "app", value: "mousepad" }), /there already/);
  assert.match(await warning({ kind: "title", value: "payrol" }), /matches nothing/);
  assert.match(await warning({ kind: "app", value: "mousepad", include: true }), /Rule 2 excludes it/);
  assert.match(
    await warning({ kind: "app", value: "chromium", include: true }),
    /only after `daybook rules mode include`/,
  );
  assert.match((await setRuleMode(box.context, { mode: "include", sites: true })).warning, /No site/);
  await assert.rejects(warning({ kind: "title", value: " \u200b" }), /must not be empty/);
});

Deno.test("both lists survive a change of mode", async () => {
  await using box = scratch();
  await addRule(box.context, { kind: "domain", value: "work.example", include: true });
  const { rules } = await listRules(box.context, {});
  assert.equal((await box.json("rules", "mode", "include")).mode, "include");
  const after = await setRuleMode(box.context, { mode: "exclude" });
  assert.deepEqual([after.mode, after.siteMode, after.rules], ["exclude", "exclude", rules]);
});

Deno.test("removing a preset leaves the user's own rules, also where the file does not say whose each is", async () => {
  for (const marked of [true, false]) {
    await using box = scratch();
    await addRule(box.context, { kind: "domain", value: "paypal.com" });
    await addRule(box.context, { kind: "app", value: "Mail" });
    await addPreset(box.context, { name: "banking" });
    await addPreset(box.context, { name: "health" });
    if (!marked) updateSettings(box.home, ({ rules }) => rules.list.forEach((rule) => delete rule.preset));
    await addRule(box.context, { kind: "domain", value: "wise.com" });
    await box.json("rules", "preset", "Banking", "--remove");
    const { rules } = await listRules(box.context, {});
    const own = rules.filter(({ preset }) => preset !== "health").map(({ value }) => value);
    assert.deepEqual(own, ["password", "paypal.com", "Mail", "wise.com"]);
  }
});

Deno.test("a preset adds ordinary rules, once", async () => {
  await using box = scratch();
  for (const name of ["banking", "Health", "personal chat"]) await addPreset(box.context, { name });
  assert.deepEqual(await addPreset(box.context, { name: "banking" }), { added: [] });
  const rules = compileRules(readSettings(box.home).rules);
  for (
    const url of ["https://secure.chase.com/", "https://any.bank/", "https://www.nhs.uk/", "https://web.whatsapp.com/"]
  ) {
    assert.ok(rules.blocksPage({ url }, true), url);
  }
  assert.equal(rules.blocksPage({ url: "https://worldbank.org/" }, true), undefined);
  await removeRule(box.context, { id: 2 });
  assert.deepEqual((await rulePresets(box.context, {})).presets.map(({ added }) => added), [false, true, true]);
});

Deno.test("a rule that was spoilt by hand can still be removed", async () => {
  await using box = scratch();
  Deno.mkdirSync(box.home);
  const rules = { list: [{ id: 4, kind: "domain", value: "my bank" }] };
  Deno.writeTextFileSync(join(box.home, "config.json"), JSON.stringify({ rules }));
  assert.equal((await removeRule(box.context, { id: 4 })).removed.value, "my bank");
});
