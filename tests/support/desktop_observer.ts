import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { installPath } from "../../core/base/install.ts";

const IN_CHILD = "DAYBOOK_TEST_IN_CHILD";

/** Like `Deno.test`, in a process of its own. Test files share one, and an adapter finds its desktop in the environment. */
export function isolatedTest(meta, name, test) {
  Deno.test(
    name,
    Deno.env.has(IN_CHILD) ? test : async () => {
      const only = `/^${name.replace(/[^\w ]/g, ".")}$/`;
      const args = ["test", "-A", "--no-check", "--config", installPath("deno.json"), "--filter", only];
      const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
        args: [...args, fileURLToPath(meta.url)],
        env: { [IN_CHILD]: "1", NO_COLOR: "1" },
      }).output();
      const printed = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr);
      assert.ok(success && /\b1 passed/.test(printed), printed);
    },
  );
}

/** Makes `desk` the desktop of this process, which must be that of an `isolatedTest` or a benchmark. */
export function enter(desk) {
  for (const name of ["DISPLAY", "WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS"]) Deno.env.delete(name);
  for (const [name, value] of Object.entries(desk.env)) {
    if (/DISPLAY|^DBUS_|^XDG_/.test(name)) Deno.env.set(name, value);
  }
}

/** The Linux observer on `desk`. Use it with `using`. */
export async function observe(desk) {
  enter(desk);
  const observer = (await import("../../ffi/linux/observer/observer.ts")).openObserver();
  return { ...observer, [Symbol.dispose]: observer.close };
}

/** A filter that reads all but secure fields. */
export function openFilter(webOnly = false) {
  return { webOnly, frame: () => true, field: (control, read) => control.secure ? "" : read() };
}
