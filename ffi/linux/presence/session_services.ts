import { LAUNCHER, switchProblem } from "../accessibility/switch.ts";
import { openSessionBus } from "../native/dbus/buses.ts";
import { BUS_FACE, call, match, PROPERTIES } from "../native/dbus/standard.ts";
import { all, attempt, type Remote } from "../native/dbus/task.ts";
import { uint } from "../native/dbus/values.ts";
import { Services } from "./services.ts";
import type { Problem } from "../../../core/model.ts";

const SAVERS = ["freedesktop", "gnome", "cinnamon", "mate", "xfce"].map((desktop) => `org.${desktop}.ScreenSaver`);
/** The service org.gnome.ScreenSaver only passes on what this says, and need not be running. */
const GNOME_SHIELD = { bus: "org.gnome.Shell.ScreenShield", path: "/org/gnome/ScreenSaver" };
const GNOME_INHIBIT_IDLE = 8;
const POWER = "org.freedesktop.PowerManagement";
const IDLE_MONITOR = "org.gnome.Mutter.IdleMonitor";

/** The object at the path that is spelled like the service's name. */
const service = (bus: string, below = ""): Remote => ({ bus, path: `/${bus.replaceAll(".", "/")}${below}` });

/** What the services on the session bus say: the accessibility switch, screen savers, idleness and inhibitors. */
export class SessionServices extends Services<{ problem?: Problem; locked: boolean }> {
  static open(): SessionServices | undefined {
    const connection = openSessionBus();
    connection?.run(all([
      match({ path: LAUNCHER.path, interface: PROPERTIES }),
      ...SAVERS.map((face) => match({ interface: face, member: "ActiveChanged" })),
      ...[LAUNCHER.bus, ...SAVERS].map((arg0) => match({ sender: BUS_FACE, member: "NameOwnerChanged", arg0 })),
    ].map(attempt)));
    return connection && new SessionServices(connection);
  }

  /** GNOME's count of the time since the last input. */
  idleMs(): number | undefined {
    const idle = this.connection.run(attempt(call(service(IDLE_MONITOR, "/Core"), IDLE_MONITOR, "GetIdletime")));
    return typeof idle === "number" ? idle : undefined;
  }

  /** Whether GNOME's session manager, or the power manager of KDE or Xfce, holds off idleness. */
  inhibited(): boolean {
    const gnome = service("org.gnome.SessionManager");
    return this.connection.run(all([
      attempt(call(gnome, gnome.bus, "IsInhibited", uint(GNOME_INHIBIT_IDLE))),
      attempt(call(service(POWER, "/Inhibit"), `${POWER}.Inhibit`, "HasInhibit")),
    ])).includes(true);
  }

  protected ask(): { problem?: Problem; locked: boolean } {
    const savers = all(
      [
        ...SAVERS.map((name) => call(service(name), name, "GetActive")),
        call(GNOME_SHIELD, "org.gnome.ScreenSaver", "GetActive"),
      ].map(attempt),
    );
    const [problem, active] = this.connection.run(all([switchProblem(), savers]));
    return { problem, locked: active.includes(true) };
  }
}
