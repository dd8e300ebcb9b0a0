import type { Signal } from "../../../../core/ports/observer.ts";
import type { DisplayWindow } from "../window.ts";
import { WaylandClient } from "./client.ts";
import type { WaylandEvent } from "./wire.ts";

/** From wlr-foreign-toplevel-management-unstable-v1. */
const TOPLEVEL = { version: 3, added: 0, title: 0, appId: 1, state: 4, done: 5, closed: 6, parent: 7, destroy: 7 };
const ACTIVATED = 2;
/** From ext-idle-notify-v1 and KDE's idle protocol, which have the same events. */
const IDLE = { getNotification: 1, getKdeTimeout: 0, idled: 0 };
/** The compositor tells when there has been no input for this long, and when there is again. */
const IDLE_AFTER_MS = 3000;

interface Toplevel extends DisplayWindow {
  activated: boolean;
}

/** What a Wayland compositor tells of windows and idleness, which depends on the protocols that it has. */
export class Compositor {
  /** Whether it lists its windows, as those built on wlroots do. GNOME and KDE do not. */
  readonly listsWindows: boolean;
  #tellsIdle: boolean;
  #toplevels = new Map<number, Toplevel>();
  /** The compositor gives a closed window's id to the next one, so keys are counted here. */
  #opened = 0;
  #changed = false;
  #lastInputAt?: number;

  private constructor(readonly client: WaylandClient) {
    const added = (event: WaylandEvent): void => event.opcode === TOPLEVEL.added ? this.#add(event.word()) : undefined;
    this.listsWindows = client.bind("zwlr_foreign_toplevel_manager_v1", TOPLEVEL.version, added) !== undefined;
    this.#tellsIdle = this.#followIdle();
    client.sync();
  }

  static open(): Compositor | undefined {
    const client = WaylandClient.open();
    return client && new Compositor(client);
  }

  get descriptor(): number {
    return this.client.descriptor;
  }

  get connected(): boolean {
    return this.client.connected;
  }

  front(): DisplayWindow | undefined {
    this.client.receive();
    return [...this.#toplevels.values()].findLast(({ activated }) => activated);
  }

  all(): DisplayWindow[] {
    return [...this.#toplevels.values()];
  }

  idleMs(): number | undefined {
    if (!this.#tellsIdle) return undefined;
    return this.#lastInputAt === undefined ? 0 : performance.now() - this.#lastInputAt;
  }

  monitors(): number {
    return [...this.client.globals.values()].filter(({ face }) => face === "wl_output").length;
  }

  takeSignals(): Signal[] {
    this.client.receive();
    const changed = this.#changed;
    this.#changed = false;
    return changed ? [{ type: "window" }] : [];
  }

  close(): void {
    this.client.close();
  }

  #followIdle(): boolean {
    const { client } = this;
    const seat = client.bind("wl_seat", 1);
    const standard = seat && client.bind("ext_idle_notifier_v1", 1);
    const kde = seat && !standard && client.bind("org_kde_kwin_idle", 1);
    if (!standard && !kde) return false;
    const notification = client.create(({ opcode }) => {
      this.#lastInputAt = opcode === IDLE.idled ? performance.now() - IDLE_AFTER_MS : undefined;
    });
    if (standard) client.send(standard, IDLE.getNotification, notification, IDLE_AFTER_MS, seat);
    if (kde) client.send(kde, IDLE.getKdeTimeout, notification, seat, IDLE_AFTER_MS);
    return true;
  }

  #add(id: number): void {
    this.#opened++;
    const toplevel: Toplevel = { key: `wayland:${this.#opened}`, pid: 0, title: "", classes: [], activated: false };
    let wasActivated = false;
    this.#toplevels.set(id, toplevel);
    this.client.listeners.set(id, (event) => {
      const { opcode } = event;
      if (opcode === TOPLEVEL.title) toplevel.title = event.string();
      else if (opcode === TOPLEVEL.appId) toplevel.classes = [event.string()].filter(Boolean);
      else if (opcode === TOPLEVEL.state) toplevel.activated = event.words().includes(ACTIVATED);
      else if (opcode === TOPLEVEL.parent) toplevel.owner = this.#toplevels.get(event.word())?.key;
      else if (opcode === TOPLEVEL.done || opcode === TOPLEVEL.closed) {
        this.#changed ||= wasActivated || toplevel.activated;
        wasActivated = toplevel.activated;
      }
      if (opcode !== TOPLEVEL.closed) return;
      this.#toplevels.delete(id);
      this.client.listeners.delete(id);
      this.client.send(id, TOPLEVEL.destroy);
    });
  }
}
