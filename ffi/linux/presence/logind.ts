import { openSystemBus } from "../native/dbus/buses.ts";
import type { BusSignal } from "../native/dbus/connection.ts";
import { match, PROPERTIES, property } from "../native/dbus/standard.ts";
import { all, attempt } from "../native/dbus/task.ts";
import { Services } from "./services.ts";

const LOGIND = "org.freedesktop.login1";
const MANAGER = { bus: LOGIND, path: "/org/freedesktop/login1" };
/** The caller's session, or else the user's graphical one. */
const SESSION = { bus: LOGIND, path: `${MANAGER.path}/session/auto` };

interface LoginState {
  locked: boolean;
  asleep: boolean;
  inhibited: boolean;
}

/** What logind, or elogind, says of this session. */
export class Logind extends Services<LoginState> {
  /** What its last signal said of sleep, until that has been passed on. */
  #announced?: boolean;

  static open(): Logind | undefined {
    const connection = openSystemBus();
    connection?.run(all([
      attempt(match({ sender: LOGIND, member: "PrepareForSleep" })),
      attempt(match({ sender: LOGIND, interface: PROPERTIES })),
    ]));
    return connection && new Logind(connection);
  }

  protected override hear(events: BusSignal[]): void {
    const last = events.findLast(({ member }) => member === "PrepareForSleep");
    if (last) this.#announced = last.args[0] === true;
  }

  protected ask(): LoginState {
    const [lockedHint, active, preparing, blocked] = this.connection.run(all([
      property(SESSION, `${LOGIND}.Session`, "LockedHint"),
      property(SESSION, `${LOGIND}.Session`, "Active"),
      property(MANAGER, `${LOGIND}.Manager`, "PreparingForSleep"),
      property(MANAGER, `${LOGIND}.Manager`, "BlockInhibited"),
    ].map(attempt)));
    const asleep = this.#announced ?? preparing === true;
    this.#announced = undefined;
    // A session is inactive while the screen shows another user's, or the greeter.
    return {
      locked: lockedHint === true || active === false,
      asleep,
      inhibited: `${blocked}`.split(":").includes("idle"),
    };
  }
}
