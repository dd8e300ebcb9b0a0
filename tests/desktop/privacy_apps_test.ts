import assert from "node:assert/strict";
import { join } from "node:path";
import { selfCommand } from "../../core/base/install.ts";
import { filesHolding } from "../support/canary.ts";
import { desktop } from "../support/desktop.ts";
import { event, load } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { gtkApp, widget } from "./gtk.ts";
import { assertNowhere, frontIs, glance } from "./privacy.ts";

Deno.test("KeePassXC with an open database leaves a gap that names no app", async () => {
  await using desk = await desktop({ env: { QT_LINUX_ACCESSIBILITY_ALWAYS_ON: "1" } });
  const [database, key] = [join(desk.root, "CanaryVault.kdbx"), join(desk.root, "key")];
  await desk.exec("keepassxc-cli", "db-create", "-q", "-t", "100", "--set-key-file", key, database);
  await desk.exec(
    "keepassxc-cli",
    "add",
    "-q",
    "--no-password",
    "-k",
    key,
    "-u",
    "CanaryUser",
    database,
    "CanaryEntry",
  );
  // With the default title rule gone, only the built-in exclusion is at work.
  await desk.json("rules", "remove", "1");
  await desk.record();
  const editor = await desk.mousepad("plainbody");
  await desk.found("plainbody");

  await desk.open(["sh", "-c", 'echo | keepassxc --pw-stdin --keyfile "$0" "$1"', key, database], {
    title: /KeePassXC/,
  });
  await desk.titled(/^(?!.*Locked).+ - KeePassXC/);
  await frontIs(desk, "excluded");
  await desk.key("ctrl+f");
  await desk.type("CanaryEnt");
  await glance();
  assert.match((await desk.json("now")).blockedBy, /password managers/);

  await editor.activate();
  await frontIs(desk, "recorded");
  assertNowhere(desk, ["CanaryVault", "CanaryEnt", "CanaryUser", "keepassxc"], "plainbody");
  assert.ok((await desk.exported()).some(({ kind, reason }) => kind === "gap" && reason === "excluded"));
});

for (const version of [3, 4]) {
  Deno.test(`an unlabelled password in a GTK ${version} form is not recorded, also once it is shown`, async () => {
    await using desk = await desktop();
    await desk.record();
    const shown = '<property name="visibility" bind-source="show" bind-property="active" bind-flags="sync-create"/>';
    const widgets = [
      widget("Label", { label: "plainbody" }),
      widget("Entry", {}, shown),
      widget("CheckButton", { id: "show", label: "Show" }),
      widget("TextView"),
    ];
    await gtkApp(desk, "Sign in", widgets, { version });
    await desk.found("plainbody");
    await desk.type("canaryshown\t ");
    await desk.key("shift+Tab", "End", "x", "ctrl+a");
    await glance();
    await desk.type("\t\tplaintyped");
    await desk.found(["plaintyped", "--kind", "text.committed"]);
    assertNowhere(desk, ["canaryshown"], "plaintyped");
  });
}

Deno.test("daybook's own commands and answers in a terminal are not recorded, and the work between them is", async () => {
  await using desk = await desktop();
  // The terminal's daybook reads another history, so that its text in the recorder's folder can only be a leak.
  await using past = scratch();
  const lines = (n) =>
    Array.from({ length: 12 }, (_, i) => `$ canaryold ${n} ${"and canaryold ".repeat(i)}`).join("\n");
  await load(past, [1, 2, 3, 4].map((n) => event(n, "Mail", "CanaryTitle", lines(n))));
  const argv = selfCommand("cli").map((word) => `'${word}'`).join(" ");
  const script = `#!/bin/sh\nHOME='${past.root}' DAYBOOK_HOME='${past.home}' exec ${argv} "$@"\n`;
  Deno.writeTextFileSync(join(desk.root, "daybook"), script, { mode: 0o700 });
  await desk.record();
  await desk.terminal({ env: { PATH: `${desk.root}:${desk.env.PATH}` } });
  await frontIs(desk, "recorded");

  const commands = ["query canaryold", "query canaryold --json", "export", "export --format csv"];
  for (const [i, command] of commands.entries()) {
    const title = (text) => `printf '\\e]0;${text}\\a'`;
    await desk.type(`${title("daybook query canaryold")}; daybook ${command} | tee -a printed; ${title(`step${i}`)}\n`);
    await desk.titled(`step${i}`);
    await glance();
    await desk.type(`seq ${i + 1}00 ${i + 1}09 | sed s/^/work/\n`);
    await desk.found(`work${i + 1}09`);
  }
  assert.ok(Deno.readTextFileSync(join(desk.root, "printed")).split("CanaryTitle").length > commands.length);
  assertNowhere(desk, ["canaryold", "CanaryTitle"], "work101");
});

Deno.test("a rule that names an app by its window class erases that app's past", async () => {
  await using desk = await desktop();
  await desk.record();
  await desk.open(["xterm", "-class", "Diary", "-T", "CanaryTitle"], { title: /CanaryTitle/ });
  await desk.found("CanaryTitle");
  assert.equal((await desk.json("rules", "add", "--app", "diary", "--erase", "--yes")).erased.visits, 1);
  await frontIs(desk, "excluded");
  assert.deepEqual(filesHolding(desk.home, "CanaryTitle"), []);
});

Deno.test("an app rule and include mode take effect while the app is in front", async () => {
  await using desk = await desktop();
  await desk.record();
  await desk.mousepad("plainbody");
  await desk.found("plainbody");

  const { rule, warning } = await desk.json("rules", "add", "--app", "Mousepad");
  assert.equal(warning, undefined);
  await desk.type("canaryexcluded");
  await frontIs(desk, "excluded");
  await desk.json("rules", "mode", "include");
  await desk.json("rules", "remove", String(rule.id));
  await desk.type(" canaryunlisted");
  await glance();
  assert.match((await desk.json("now")).blockedBy, /include mode/);
  assertNowhere(desk, ["canaryexcluded", "canaryunlisted"], "plainbody");
});
