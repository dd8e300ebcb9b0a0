import assert from "node:assert/strict";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { gtkApp, widget } from "./gtk.ts";

const DAEMON = ["--dest", "org.freedesktop.DBus", "--object-path", "/org/freedesktop/DBus"];

const inState = (desk, state) =>
  until(`the state ${state}`, async () => {
    const status = await desk.json("status");
    return status.state === state && status;
  });

/** The pid of the program that owns `name` on one of the desktop's own buses. */
async function ownerOf(desk, name, bus = ["--session"]) {
  const method = "org.freedesktop.DBus.GetConnectionUnixProcessID";
  return Number((await desk.exec("gdbus", "call", ...bus, ...DAEMON, "--method", method, name)).match(/ (\d+)/)[1]);
}

Deno.test("recording goes on through faults of the desktop", async (t) => {
  await using desk = await desktop();
  await desk.record();
  const { pid } = await desk.json("status");

  async function stillRecords(text) {
    const editor = await desk.mousepad(text);
    await desk.found(text);
    await desk.type(`typed ${text}\n`);
    await desk.found([`typed ${text}`, "--kind", "text.committed"]);
    assert.equal((await desk.json("status")).pid, pid);
    return editor;
  }

  await t.step("500 windows that open and close at once", async () => {
    await gtkApp(desk, "After the storm", [widget("Label", { label: "calm again" })], { windows: 500 });
    await desk.found("calm again");
  });

  await t.step("two processes of one app each have their own text", async () => {
    for (const name of ["north", "south"]) {
      await desk.mousepad(`${name} wing`, { name });
      assert.match((await desk.found(`${name} wing`)).window.title, new RegExp(name));
    }
  });

  await t.step("an app that exits, and the next one that is given its window ids, keep their own names", async () => {
    for (const editor of ["textEditor", "featherpad"]) {
      await using _app = await desk[editor](`briefly in ${editor}`);
      await desk.found(`briefly in ${editor}`);
    }
    const { apps } = await desk.json("apps");
    assert.deepEqual(apps.map(({ id }) => id).sort(), ["featherpad", "gnome-text-editor", "gtk-app", "mousepad"]);
    assert.doesNotMatch(JSON.stringify(await desk.exported()), /Selection Owner/);
  });

  await t.step("an app that exposes nothing has its time under its own name", async () => {
    await desk.open(["xterm", "-T", "plain old terminal"]);
    const visit = await until("its visit", async () => (await desk.json("timeline", "--app", "xterm")).visits[0]);
    assert.deepEqual([visit.window.title, visit.textless], ["plain old terminal", true]);
    const { readable, remedy } = (await desk.json("doctor")).apps.find(({ id }) => id === "xterm");
    assert.deepEqual([readable, /no accessibility support/.test(remedy)], [false, true]);
  });

  await t.step("a hung app has its time, holds up no other, and is read when it answers again", async () => {
    await desk.run(["pause"]);
    const hung = await desk.featherpad("frozen words");
    Deno.kill(hung.pid, "SIGSTOP");
    await desk.run(["resume"]);
    await desk.found(["--app", "featherpad", "--kind", "app.activated"]);
    await stillRecords("beside a hung app");
    await hung.activate();
    Deno.kill(hung.pid, "SIGCONT");
    // The document was opened during the pause, so it is the window's other text that shows it to be read.
    await desk.found(["Encoding", "--app", "featherpad"]);
  });

  await t.step("a restart of the registry", async () => {
    const address = await desk.accessibilityBus();
    Deno.kill(await ownerOf(desk, "org.a11y.atspi.Registry", ["--address", address]));
    await stillRecords("with a new registry");
  });

  await t.step("a restart of the accessibility bus", async () => {
    const launcher = await ownerOf(desk, "org.a11y.Bus");
    Deno.kill(launcher);
    await until("a new launcher", async () => await ownerOf(desk, "org.a11y.Bus").catch(() => launcher) !== launcher);
    // This desktop keeps its settings only in memory.
    await desk.setAccessibility(true);
    await stillRecords("on a new bus");
  });
});

Deno.test("with accessibility off it is blocked and says what to do, until that is turned on", async () => {
  await using desk = await desktop({ accessibility: false });
  await desk.record({ state: "blocked" });
  for (const text of ["allowed at last", "allowed again"]) {
    assert.match((await inState(desk, "blocked")).problem.remedy, /daybook enable-accessibility/);
    assert.match((await desk.json("enable-accessibility")).message, /Accessibility is on/);
    await inState(desk, "recording");
    await desk.featherpad(text);
    await desk.found(text);
    await desk.setAccessibility(false);
  }
  assert.ok((await desk.exported()).some(({ kind, reason }) => kind === "gap" && reason === "blocked"));
});

Deno.test("when the display goes away it is blocked, and does not crash", async () => {
  await using desk = await desktop();
  await desk.record();
  const { pid } = await desk.json("status");
  await desk.server.stop();
  const status = await inState(desk, "blocked");
  assert.deepEqual([status.pid, /no desktop session/.test(status.problem.cause)], [pid, true]);
});
