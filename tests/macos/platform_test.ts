import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { UserError } from "../../core/base/errors.ts";
import { METHODS } from "../../ffi/macos/native/methods.ts";
import { LIBRARIES } from "../../ffi/macos/native/symbols.ts";
import { recorderAppPath } from "../../ffi/macos/shell/recorder_app.ts";
import { scratch } from "../support/scratch.ts";
import { label } from "./fake/elements.ts";
import { environment, fakeMac } from "./fake/mac.ts";
import { pngHeader } from "./fake/services.ts";

const inScratch = (box) => environment({ HOME: box.root, DAYBOOK_HOME: box.home });
const failed = (checks) => checks.filter(({ ok }) => !ok).map(({ name }) => name);

/** The checks of the self-test. Its lines on stderr go to `lines`. */
async function selfTest(mac, lines = []) {
  const real = console.error;
  console.error = (line) => lines.push(line.trim());
  try {
    return await mac.platform.diagnose({ thorough: true });
  } finally {
    console.error = real;
  }
}

Deno.test("a picture is of one window, and passes through a private folder that is gone afterwards", async () => {
  await using box = scratch();
  using _env = inScratch(box);
  using mac = fakeMac({ mayCapture: true });
  const window = mac.open(mac.launch("App"), "window");
  const { key } = mac.observe().front();
  const camera = await mac.platform.openCamera();
  for (const [file, succeeds] of [[pngHeader(2, 1), true], [pngHeader(2, 1), false], [Uint8Array.of(1), true]]) {
    mac.onRun = (_program, args) => {
      const path = args.at(-1);
      assert.ok(
        path.startsWith(box.home) && ["-x", "-o", "-a", `-l${window.number}`].every((arg) => args.includes(arg)),
      );
      assert.equal(Deno.statSync(dirname(path)).mode & 0o777, 0o700);
      Deno.writeFileSync(path, file);
      return succeeds;
    };
    const orange = { width: 2, height: 1, bgra: Uint8Array.of(0, 128, 255, 255, 0, 128, 255, 255) };
    assert.deepEqual(camera.shoot(key), succeeds && file.length > 1 ? orange : null);
    assert.deepEqual([...Deno.readDirSync(box.home)], []);
  }
  camera.close();
});

Deno.test("a picture left by a killed process is removed at the next start", async () => {
  await using box = scratch();
  using _env = inScratch(box);
  using mac = fakeMac();
  Deno.mkdirSync(join(box.home, "camera.noindex", "a"), { recursive: true });
  Deno.writeFileSync(join(box.home, "camera.noindex", "a", "window.png"), pngHeader(1, 1));
  await mac.platform.prepare();
  assert.deepEqual([...Deno.readDirSync(box.home)], []);
});

Deno.test("each permission is asked for only by the command that turns its feature on", async () => {
  await using box = scratch();
  using _env = inScratch(box);
  using mac = fakeMac({ granted: false });
  await mac.platform.prepare();
  const camera = await mac.platform.openCamera();
  assert.equal(camera.shoot("1:1"), null);
  camera.close();
  assert.deepEqual(failed(await mac.platform.diagnose({ thorough: false })), ["permission"]);
  await selfTest(mac);
  assert.equal(await mac.platform.accessibilityEnabled(), false);
  assert.deepEqual([mac.prompts, mac.ran], [[], []]);
  assert.match(await mac.platform.enableAccessibility(), /^Turn on .* Accessibility/);
  await mac.platform.enableScreenshots();
  assert.deepEqual(mac.prompts, ["Accessibility", "Screen Recording"]);
});

Deno.test("the advice says whose permission it is, and what to do about a stale one", async () => {
  using mac = fakeMac();
  using _terminal = environment({ TERM_PROGRAM: "iTerm.app", XPC_SERVICE_NAME: "0" });
  assert.match(await mac.platform.enableAccessibility(), /already given.*iTerm\.app.*everything run there/);
  assert.equal(await mac.platform.accessibilityEnabled(), true);
  assert.match(await mac.platform.disableAccessibility(), /Only you can .*iTerm\.app/);
  using _launchd = environment({ XPC_SERVICE_NAME: "local.daybook" });
  assert.ok((await mac.platform.enableAccessibility()).includes(`belongs to ${Deno.execPath()}`));
  using _app = environment({ DAYBOOK_RUNS_AS_APP: "1", XPC_SERVICE_NAME: "0" });
  assert.match(await mac.platform.enableAccessibility(), /belongs to "daybook recorder" \(.*recorder\.app\)/);
  Object.assign(mac, { granted: false, remembersTrust: true });
  assert.match(await mac.platform.enableAccessibility(), /stale.*add it again/);
});

Deno.test("doctor names secure input, and a missing function", async () => {
  using mac = fakeMac({ secureInput: true, mainThread: false });
  assert.deepEqual(failed(await mac.platform.diagnose({ thorough: false })), ["secure input"]);
  mac.missing = "_AXUIElementGetWindow";
  assert.match((await mac.platform.diagnose({ thorough: false }))[0].detail, /_AXUIElementGetWindow/);
  await assert.rejects(mac.platform.prepare(), UserError);
});

Deno.test("the self-test names each call before making it, and leaves out only those that need the user", async () => {
  await using box = scratch();
  using _env = inScratch(box);
  using mac = fakeMac({ mayCapture: true });
  const output = label("private");
  mac.open(mac.launch("Terminal"), "zsh", [output]);
  const lines = [];
  mac.onCall = (name) => assert.equal(lines.at(-1), name);
  mac.onRun = (_program, args) => Deno.writeFileSync(args.at(-1), pngHeader(1, 1));
  mac.events.push(() => {});
  assert.deepEqual(failed(await selfTest(mac, lines)), []);
  assert.ok(!mac.textRead.has(output));
  const symbols = Object.values(LIBRARIES).flatMap(({ symbols }) => Object.entries(symbols));
  const calls = [...symbols, ...Object.entries(METHODS)].filter(([, { type }]) => !type).map(([name]) => name);
  assert.deepEqual(calls.filter((name) => !mac.called.has(name)), [
    ...Object.keys(LIBRARIES.spawn.symbols),
    "CFAttributedStringGetString",
    "CGRequestScreenCaptureAccess",
    "IOAllowPowerChange",
    "+[NSWorkspace sharedWorkspace]",
    "-[NSWorkspace openURL:]",
    "-[NSMenuItem representedObject]",
  ]);
});

Deno.test("a step of the self-test that fails is named, and the rest still run", async () => {
  using mac = fakeMac({ hotKeyTaken: true });
  mac.open(mac.launch("Terminal"), "zsh");
  const checks = await selfTest(mac);
  assert.deepEqual([failed(checks), checks.at(-1).name], [["native calls: tray"], "native calls: web view"]);
});

Deno.test("the LaunchAgent is a property list that holds any path unchanged", async () => {
  await using box = scratch();
  using _env = inScratch(box);
  using mac = fakeMac();
  const argv = ["/usr/local/bin/deno", "run", "/Users/é & <ü>/cli.js", '"quoted" ]]>', "start"];
  assert.equal(await mac.platform.autostartEnabled(), false);
  await mac.platform.setAutostart(argv);
  await assert.rejects(mac.platform.setAutostart(["deno", "a\0b"]), UserError);
  assert.equal(await mac.platform.autostartEnabled(), true);
  const script = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  const args = ["-c", script, join(box.root, "Library/LaunchAgents/local.daybook.plist")];
  const job = JSON.parse(new TextDecoder().decode(new Deno.Command("python3", { args }).outputSync().stdout));
  assert.deepEqual([job.ProgramArguments, job.RunAtLoad, job.EnvironmentVariables.DAYBOOK_HOME], [
    argv.with(0, join(recorderAppPath(), "Contents/MacOS/daybook")),
    true,
    box.home,
  ]);
  for (let i = 0; i < 2; i++) await mac.platform.setAutostart(null);
  assert.equal(await mac.platform.autostartEnabled(), false);
});
