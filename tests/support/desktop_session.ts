import { join } from "node:path";
import { ifExists } from "../../core/base/files.ts";
import { killIfRunning } from "../../core/base/kill.ts";
import { pageServer } from "./desktop_pages.ts";
import { processes } from "./desktop_processes.ts";
import { scratch, until } from "./scratch.ts";

/** The only services that the private bus starts on demand. */
const SERVICES = ["org.a11y.Bus", "org.xfce.Xfconf"];
const EVENTS_SHOWN = 8;
const STATUS = ["--session", "--dest", "org.a11y.Bus", "--object-path", "/org/a11y/bus", "--method"];

function writeBusConfig(folder) {
  const services = join(folder, "services");
  Deno.mkdirSync(services);
  for (const name of SERVICES.map((service) => `${service}.service`)) {
    ifExists(() => Deno.copyFileSync(join("/usr/share/dbus-1/services", name), join(services, name)));
  }
  Deno.writeTextFileSync(
    join(folder, "bus.conf"),
    `<busconfig><type>session</type><listen>unix:path=${folder}/bus</listen><servicedir>${services}</servicedir>
     <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
     </busconfig>`,
  );
  return join(folder, "bus.conf");
}

/** What a private desktop has whatever its display server: a scratch HOME, processes, buses, pages and the recorder. */
export function session({ language = undefined, env: extra = {} } = {}) {
  const box = scratch({ env: extra });
  const { env, root } = box;
  const runtime = join(root, "run");
  Deno.mkdirSync(runtime, { mode: 0o700 });
  Object.assign(env, {
    XDG_RUNTIME_DIR: runtime,
    // One private bus stands for both, so that nothing here reaches the machine's own.
    DBUS_SESSION_BUS_ADDRESS: `unix:path=${runtime}/bus`,
    DBUS_SYSTEM_BUS_ADDRESS: `unix:path=${runtime}/bus`,
    GSETTINGS_BACKEND: "memory",
    GSK_RENDERER: "cairo",
    ...language && { LANGUAGE: language.replace("-", "_") },
    ...extra,
  });
  const { stopAll, ...run } = processes(env, root);
  const pages = pageServer();
  const recorders = [];

  const startBus = () =>
    run.launchServer(["dbus-daemon", `--config-file=${writeBusConfig(runtime)}`, "--print-address"]);

  /** Turns the desktop's accessibility switch on or off, or another property of its status. */
  async function setAccessibility(on, name = "IsEnabled") {
    const property = (verb, ...value) =>
      run.attempt("gdbus", "call", ...STATUS, `org.freedesktop.DBus.Properties.${verb}`, "org.a11y.Status", ...value);
    await until("the accessibility switch", async () => {
      await property("Set", name, `<${on}>`);
      return (await property("Get", name))?.includes(String(on));
    });
  }

  /** The address of the accessibility bus. */
  async function accessibilityBus() {
    return (await run.exec("gdbus", "call", ...STATUS, "org.a11y.Bus.GetAddress")).split("'")[1];
  }

  /** Runs `daybook start ...args` until `status` gives `state`. Its `stop` resolves to all that it printed. */
  async function record({ args = ["--enable", "--no-tray"], state = "recording" } = {}) {
    const child = box.spawn(["start", ...args]);
    let printed;
    const ended = child.output().then(({ stdout, stderr }) =>
      printed = new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr)
    );
    function stop() {
      if (printed === undefined) killIfRunning(child);
      return ended;
    }
    recorders.push(stop);
    await until(`the state "${state}"`, async () => {
      if (printed !== undefined) throw new Error(`daybook start ended: ${printed}`);
      const status = await box.json("status");
      return status.running && status.state === state;
    });
    return { pid: child.pid, stop };
  }

  /** The first event of `daybook query ...args` that passes `test`, once there is one. */
  async function found(args, test = () => true) {
    const words = [args].flat();
    try {
      return await until(`query ${words.join(" ")}`, async () => (await box.json("query", ...words)).events.find(test));
    } catch (error) {
      const last = (await exported()).slice(-EVENTS_SHOWN).map(({ kind, reason, app, text }) =>
        JSON.stringify([kind, reason, app?.id, text?.replace(/(?<=^.{150}).*(?=.{150}$)/s, " … ")])
      );
      throw new Error(`${error.message}. The last that was recorded:\n${last.join("\n")}`);
    }
  }

  /** Every line of `daybook export`. */
  async function exported() {
    const { code, stdout, stderr } = await box.run(["export"]);
    if (code !== 0) throw new Error(`daybook export exited with ${code}: ${stderr}`);
    return stdout.split("\n").filter(Boolean).map((line) => JSON.parse(line));
  }

  async function dispose() {
    for (const stop of recorders) await stop();
    await stopAll();
    await pages.close();
    // An app's helpers may still be writing as they exit.
    await until("the scratch folder to go", () => box[Symbol.asyncDispose]().then(() => true, () => false));
  }

  return {
    ...box,
    ...run,
    pages,
    serve: pages.serve,
    startBus,
    setAccessibility,
    accessibilityBus,
    record,
    found,
    exported,
    [Symbol.asyncDispose]: dispose,
  };
}
