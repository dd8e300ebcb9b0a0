import assert from "node:assert/strict";
import { join } from "node:path";
import { until } from "../support/scratch.ts";
import { windowsPath, wine } from "./wine.ts";

/** From the corner of Wine's notification area to the icon, and from the icon to "Pause for 15 minutes" in its menu. */
const ICON = [10, 10];
const PAUSE_ITEM = [50, 38];
const NAME_FIELD = [100, 42];
const FORM = { title: "Sign in", fields: [{ label: "Name", value: "" }], password: { label: "Entry word", value: "" } };
/** The first start also bundles the programs, which takes Wine half a minute while others want the processor. */
const PATIENCE_MS = 180_000;

Deno.test("daybook on Windows", async (t) => {
  await using windows = await wine();
  const { json, script, start, titled, type, xdotool } = windows;
  const state = (wanted) =>
    until(`the state "${wanted}"`, async () => (await json("status")).state === wanted, PATIENCE_MS);
  const found = (text, kind) =>
    until(text, async () => (await json("query", text, "--kind", kind)).events[0], PATIENCE_MS);

  /** Starts a program, and waits until daybook has taken a snapshot with `text` in it. */
  async function show(argv, title, text) {
    const app = start(argv);
    await titled(title);
    return { ...app, snapshot: await found(text, "content.snapshot") };
  }

  await t.step("the first command that writes makes its folder the owner's alone, and it starts", async () => {
    const event = { ts: new Date().toISOString(), kind: "app.activated", app: { id: "old.exe", name: "Old" } };
    Deno.writeTextFileSync(join(windows.root, "old.jsonl"), JSON.stringify(event));
    await json("import", windowsPath(join(windows.root, "old.jsonl")));
    assert.equal(Deno.statSync(windows.home).mode & 0o007, 0);
    start(script("cli.ts", "start", "--enable"));
    await state("recording");
  });

  await t.step("it records what is typed into Notepad, and answers query in local time", async () => {
    Deno.writeTextFileSync(join(windows.root, "letter.txt"), "\r\nDear vendor");
    await using _notepad = await show(["notepad", "letter.txt"], /Notepad/, "Dear vendor");
    await type("We accept the offer");
    const { app, window, text, ts } = await found("accept the offer", "text.committed");
    assert.deepEqual([app.id, window.title, text], ["notepad.exe", "letter.txt - Notepad", "We accept the offer"]);
    const { stdout } = await windows.run(script("cli.ts", "query", "accept"), { env: { TZ: "Asia/Tokyo" } });
    const inTokyo = Temporal.Instant.from(ts).toZonedDateTimeISO("Asia/Tokyo").toPlainTime().toString().slice(0, 8);
    assert.ok(stdout.includes(`${inTokyo} typed`), stdout);
  });

  await t.step("it refuses a password field", async () => {
    await using _form = await show(script("tests/windows/form_app.ts", JSON.stringify(FORM)), /Sign in/, "Entry word");
    await type("tangerine-owl");
    await xdotool("mousemove", "--window", await xdotool("getactivewindow"), ...NAME_FIELD, "click", 1);
    await type("Ada");
    await found("Ada", "content.snapshot");
    await type(" Lovelace");
    await found("Ada Lovelace", "text.committed");
    assert.doesNotMatch((await windows.run(script("cli.ts", "export"))).stdout, /tangerine/);
  });

  await t.step("it reads a UI Automation provider's tree", async () => {
    const argv = script("tests/windows/provider_app.ts", "app", "Shipments");
    await using app = await show(argv, /Shipments/, "Shipment 4471 is late");
    assert.equal(app.snapshot.window.title, "Shipments");
  });

  await t.step("it is back after its capture process is killed", async () => {
    const { pid } = await json("status");
    await windows.run(["taskkill", "/f", "/pid", String(pid)]);
    await until("another process", async () => ![pid, null].includes((await json("status")).pid), PATIENCE_MS);
    await state("recording");
  });

  await t.step("it pauses from a click on its tray icon", async () => {
    const area = await until("the icon", async () => (await windows.windows()).find(({ title }) => !title));
    await xdotool("mousemove", "--window", area.id, ...ICON, "click", 3);
    await until("the menu", () => windows.attempt("xdotool", "search", "--onlyvisible", "--class", "deno.exe"));
    await xdotool("mousemove_relative", ...PAUSE_ITEM, "click", 1);
    await state("paused");
  });

  await t.step("it serves the viewer", async () => {
    const { url } = await json("open", "--print-url");
    const headers = { Authorization: `Bearer ${new URL(url).searchParams.get("token")}` };
    assert.match(await (await fetch(url)).text(), /<title>/);
    assert.equal((await (await fetch(new URL("/api/status", url), { headers })).json()).state, "paused");
  });

  await t.step("it stops, and its self-test passes", async () => {
    await json("stop");
    assert.equal((await json("status")).running, false);
    assert.match((await windows.run(script("cli.ts", "doctor", "--self-test"))).stdout, /^ok +recording:/m);
  });
});
