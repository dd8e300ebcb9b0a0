import assert from "node:assert/strict";
import { join } from "node:path";
import { installPath, selfCommand } from "../../core/base/install.ts";
import manifest from "../../package.json" with { type: "json" };
import { event, load } from "../support/records.ts";
import { scratch } from "../support/scratch.ts";
import { everyCommand, output, run } from "./tools.ts";

const ESCAPE = "\x1b[";
const quoted = (argv) => argv.map((word) => `'${word}'`).join(" ");

Deno.test("--version is package.json's, which pins one Deno", async () => {
  await using box = scratch();
  assert.equal((await box.run(["--version"])).stdout, `${manifest.version}\n`);
  assert.match(manifest.optionalDependencies.deno, /^\d+\.\d+\.\d+$/);
});

Deno.test("package.json leaves `deno task` working in a checkout", async () => {
  await using box = scratch();
  const printed = await output([Deno.execPath(), "task", "cli", "--version"], { cwd: installPath(""), env: box.env });
  assert.equal(printed, `${manifest.version}\n`);
});

Deno.test("every command takes --json, and its help has an example that it accepts", async () => {
  for (const { path, command } of await everyCommand()) {
    let help = "";
    command.configureOutput({ writeOut: (text) => help += text }).outputHelp();
    assert.match(help, /^ +--json /m, path.join(" "));
    const example = /^Example:\n {2}daybook (.+)$/m.exec(help)?.[1] ?? "";
    assert.ok(example.startsWith(path.join(" ")), `${path.join(" ")} has the example "${example}"`);
    const flags = [command, ...command.commands].flatMap(({ options }) => options.map(({ long }) => long));
    for (const flag of example.match(/--[\w-]+/g) ?? []) assert.ok(flags.includes(flag), `${example}: ${flag}`);
  }
});

Deno.test("--json may come before the command, after it, or between it and its subcommand", async () => {
  await using box = scratch();
  for (const line of ["--json rules list", "rules --json list", "rules list --json"]) {
    assert.equal(JSON.parse((await box.run(line.split(" "))).stdout).mode, "exclude", line);
  }
  assert.match((await box.run(["--json", "scrub"], { input: "plain" })).stdout, /^\{/);
  assert.match((await box.run(["query", "--grep", "-V"])).stdout, /^0 events/);
});

Deno.test("with no arguments it prints its help, and with no HOME what is wrong", async () => {
  await using box = scratch();
  const { code, stdout } = await box.run([]);
  assert.deepEqual([code, stdout], [0, (await box.run(["--help"])).stdout]);
  assert.match(stdout, /^ {2}query\b.*^Example:/ms);
  const homeless = await box.run(["status"], { env: { HOME: "", DAYBOOK_HOME: "" } });
  assert.match(homeless.stderr, /^daybook: HOME is not set\..*\n$/);
});

Deno.test("a mistyped command, subcommand or option gets a suggestion", async () => {
  await using box = scratch();
  const meant = { "qurey x": "query", "rules lst": "list", "digests rn": "run", "query --sinse 1h": "--since" };
  for (const [line, word] of Object.entries(meant)) {
    const { code, stdout, stderr } = await box.run(line.split(" "));
    assert.deepEqual([code, stdout], [1, ""]);
    assert.ok(stderr.includes(`Did you mean ${word}?`), stderr);
  }
});

Deno.test("colour is only for a terminal that has not asked for none", async () => {
  await using box = scratch();
  const onTerminal = (env) =>
    output(["script", "-qec", quoted(selfCommand("cli", "status")), "/dev/null"], {
      env: { ...box.env, TERM: "xterm", ...env },
      clearEnv: true,
    });
  assert.ok((await onTerminal({})).includes(ESCAPE));
  assert.ok(!(await onTerminal({ NO_COLOR: "1" })).includes(ESCAPE));
  assert.ok(!(await onTerminal({ TERM: "dumb" })).includes(ESCAPE));
  assert.ok(!(await box.run(["status"])).stdout.includes(ESCAPE));
});

Deno.test("a closed pipe ends a command quietly", async () => {
  await using box = scratch();
  await load(box, [event(0, "Mail", "Inbox", "hello", { ts: new Date().toISOString() })]);
  const ping = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "ping" })}\n`;
  const lines = "--help|--version|rules add --help|query|export|scrub|agents prompt|completion fish|mcp".split("|");
  for (const line of lines) {
    const child = box.spawn(line.split(" "), { stdin: "piped" });
    await child.stdout.cancel();
    await new Blob([ping]).stream().pipeTo(child.stdin).catch(() => {});
    assert.deepEqual([await child.stderr.text(), (await child.status).code], ["", 0], line);
  }
});

Deno.test("Deno's check for a newer version of itself is off", async () => {
  await using box = scratch();
  const { DENO_NO_UPDATE_CHECK: _, ...env } = box.env;
  // The check begins by reading what it found last time.
  const checks = async (argv) =>
    (await run(["strace", "-f", "-e", "trace=openat", ...argv], { env, clearEnv: true })).stderr.includes("latest.txt");
  const empty = join(box.root, "empty.js");
  Deno.writeTextFileSync(empty, "");
  assert.equal(await checks(["unshare", "--user", "--net", Deno.execPath(), "run", "--no-config", empty]), true);
  assert.equal(await checks(selfCommand("cli", "--version")), false);
});

Deno.test("a command used wrongly shows its example, and `search` is `query`", async () => {
  await using box = scratch();
  assert.match((await box.run(["pause", "1h"])).stderr, /^For example: daybook pause --for /m);
  assert.match((await box.run(["search", "words"])).stdout, /^0 events, all history/);
});
