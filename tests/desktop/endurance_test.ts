import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { attempt } from "../../core/ports/attempt.ts";
import { desktop } from "../support/desktop.ts";
import { isolatedTest, observe, openFilter } from "../support/desktop_observer.ts";
import { until } from "../support/scratch.ts";
import { gtkApp, widget } from "./gtk.ts";

const APPS = 20;
const CHANGES_AN_APP = 500;
const MEGABYTE = 1 << 20;
const REGISTRY = "org.a11y.atspi.Registry";
/** Of the ten counters in glibc's struct mallinfo2, the one for bytes in use. */
const BYTES_IN_USE = 7;

const { mallinfo2 } = Deno.dlopen("libc.so.6", {
  mallinfo2: { parameters: [], result: { struct: Array(10).fill("usize") } },
}).symbols;

function memoryInUse() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return Deno.memoryUsage().heapUsed + Number(new BigUint64Array(mallinfo2().buffer)[BYTES_IN_USE]);
}

isolatedTest(import.meta, "10,000 focus changes across apps that exit leave nothing behind", async () => {
  await using desk = await desktop();
  using observer = await observe(desk);
  const address = await desk.accessibilityBus();

  async function visitOneApp() {
    await using _app = await gtkApp(desk, "Form", ["one", "two"].map((text) => widget("Entry", { text })));
    const { key } = await until("the form", () => observer.front()?.accessible && observer.front());
    observer.watch(key);
    observer.visible(key, openFilter(), 1000);
    let changes = 0;
    await until("the focus changes", async () => {
      // Keys that come before the app listens, or before it knows that we do, give no signal.
      await desk.xdotool("key", "--delay", "0", "--repeat", CHANGES_AN_APP - changes, "Tab");
      for (let signals; (signals = observer.wait(100)).length;) {
        changes += signals.filter(({ type }) => type === "focus").length;
        const control = attempt(() => observer.focus(key));
        if (control) attempt(() => observer.value(control, 1000));
      }
      return changes >= CHANGES_AN_APP;
    });
  }

  async function held() {
    const call = (name, path, method) =>
      desk.exec("gdbus", "call", "-a", address, "-d", name, "-o", path, "-m", method);
    const events = await call(REGISTRY, "/org/a11y/atspi/registry", `${REGISTRY}.GetRegisteredEvents`);
    assert.doesNotMatch(events, /key|mouse|device/i);
    return { descriptors: [...Deno.readDirSync("/proc/self/fd")].length, subscriptions: events.split("), ").length };
  }

  await visitOneApp();
  await visitOneApp();
  const [before, memory] = [await held(), memoryInUse()];
  for (let app = 0; app < APPS; app++) await visitOneApp();
  assert.deepEqual(await held(), before);
  assert.ok(memoryInUse() - memory < 3 * MEGABYTE, `${(memoryInUse() - memory) / MEGABYTE} MB more`);
});
