/** The bundle is made of this machine's Deno. Signing it and becoming it are faked. */

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { becomeAppFor, recorderAppPath } from "../../ffi/macos/shell/recorder_app.ts";
import { scratch } from "../support/scratch.ts";
import { environment, fakeMac } from "./fake/mac.ts";

const READ_PLIST = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";

function output(program, args, env) {
  return new TextDecoder().decode(new Deno.Command(program, { args, env }).outputSync().stdout);
}

Deno.test("a command that reads the screen becomes the main executable of a signed bundle", async () => {
  await using box = scratch();
  using _env = environment({ HOME: box.root });
  using mac = fakeMac();
  const plist = join(recorderAppPath(), "Contents/Info.plist");
  becomeAppFor(mac.system, ["doctor", "--help"]);

  const info = JSON.parse(output("python3", ["-c", READ_PLIST, plist]));
  const executable = join(recorderAppPath(), "Contents/MacOS", info.CFBundleExecutable);
  const { path, argv, env, replaces, answersForItself } = mac.spawned;
  assert.deepEqual([path, argv[0], replaces, answersForItself], [executable, executable, true, true]);
  assert.ok(env.includes(`HOME=${box.root}`) && env.includes("DAYBOOK_RUNS_AS_APP=1"));
  assert.equal(Deno.lstatSync(executable).size, Deno.statSync(Deno.execPath()).size);
  assert.match(output(path, argv.slice(1), box.env), /--self-test/);
  assert.deepEqual(mac.ran.map((command) => command.slice(0, -1)), [["/usr/bin/codesign", "--force", "--sign", "-"]]);

  becomeAppFor(mac.system, ["config", "screenshots.enabled", "true"]);
  assert.equal(mac.spawned.argv.at(-1), "true");
  assert.equal(mac.ran.length, 1, "signing it again would cost it its permissions");

  Deno.writeTextFileSync(plist, Deno.readTextFileSync(plist).replaceAll(Deno.version.deno, "2.0.0"));
  becomeAppFor(mac.system, ["start"]);
  assert.equal(mac.ran.length, 2, "a bundle with another Deno is replaced");
  assert.equal([...Deno.readDirSync(dirname(recorderAppPath()))].length, 1);
});

Deno.test("other commands, and those that the app has started, run as they are", async () => {
  await using box = scratch();
  using _env = environment({ HOME: box.root });
  using mac = fakeMac();
  for (const args of [[], ["query", "start"], ["mcp"], ["config", "retentionDays", "30"]]) {
    becomeAppFor(mac.system, args);
  }
  using _app = environment({ DAYBOOK_RUNS_AS_APP: "1" });
  becomeAppFor(mac.system, ["start"]);
  assert.deepEqual([mac.spawned, existsSync(recorderAppPath())], [undefined, false]);
});

Deno.test("a bundle that cannot be signed or started is reported, and the command goes on", async () => {
  await using box = scratch();
  using _env = environment({ HOME: box.root });
  using mac = fakeMac({ onRun: () => false, spawnError: 13 });
  const warnings = [];
  const real = console.error;
  console.error = (line) => warnings.push(line);
  try {
    becomeAppFor(mac.system, ["start"]);
    assert.deepEqual([...Deno.readDirSync(dirname(recorderAppPath()))], []);
    mac.onRun = undefined;
    becomeAppFor(mac.system, ["start"]);
  } finally {
    console.error = real;
  }
  assert.match(warnings.join("\n"), /codesign did not sign.*\n.*error 13/);
});
