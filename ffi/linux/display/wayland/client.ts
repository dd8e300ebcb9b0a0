import { resolve } from "node:path";
import { UnixSocket } from "../../native/unix_socket.ts";
import { decodeEvents, encodeRequest, type WaylandEvent } from "./wire.ts";

const DISPLAY = { id: 1, sync: 0, getRegistry: 1 };
const REGISTRY = { bind: 0, global: 0 };
const REPLY_MS = 2000;

type Listener = (event: WaylandEvent) => void;

/** A connection to the compositor in WAYLAND_DISPLAY. */
export class WaylandClient {
  /** What the compositor offers, by number. */
  readonly globals: Map<number, { face: string; version: number }> = new Map();
  /** Who hears the events of each object. */
  readonly listeners: Map<number, Listener> = new Map();
  #lastId = DISPLAY.id;
  #registry: number;
  #unread = new Uint8Array();

  private constructor(readonly socket: UnixSocket) {
    this.#registry = this.create((event) => {
      const name = event.word();
      if (event.opcode === REGISTRY.global) this.globals.set(name, { face: event.string(), version: event.word() });
      else this.globals.delete(name);
    });
    this.send(DISPLAY.id, DISPLAY.getRegistry, this.#registry);
    this.sync();
  }

  static open(): WaylandClient | undefined {
    const display = Deno.env.get("WAYLAND_DISPLAY");
    if (!display) return undefined;
    const socket = UnixSocket.open(resolve(Deno.env.get("XDG_RUNTIME_DIR") ?? "/", display));
    return socket && new WaylandClient(socket);
  }

  get descriptor(): number {
    return this.socket.descriptor;
  }

  get connected(): boolean {
    return this.socket.connected;
  }

  /** The id for a new object, which the next request must create. */
  create(listener: Listener = () => {}): number {
    this.#lastId++;
    this.listeners.set(this.#lastId, listener);
    return this.#lastId;
  }

  /** An object of the global with this interface, if the compositor has one. */
  bind(face: string, newest: number, listener?: Listener): number | undefined {
    const [name, global] = [...this.globals].find(([, global]) => global.face === face) ?? [];
    if (name === undefined || !global) return undefined;
    const id = this.create(listener);
    this.send(this.#registry, REGISTRY.bind, name, face, Math.min(global.version, newest), id);
    return id;
  }

  send(object: number, opcode: number, ...args: (number | string)[]): void {
    this.socket.send(encodeRequest(object, opcode, ...args));
  }

  /** Waits until the compositor has answered all that was sent. */
  sync(): void {
    const callback = this.create(() => this.listeners.delete(callback));
    this.send(DISPLAY.id, DISPLAY.sync, callback);
    this.receiveUntil(() => !this.listeners.has(callback));
  }

  /** Hands events to their listeners until `done`, or until the compositor has had its time to answer. */
  receiveUntil(done: () => boolean): void {
    const deadline = performance.now() + REPLY_MS;
    while (this.connected && !done() && performance.now() < deadline) this.receive(deadline - performance.now());
  }

  /** Hands what has arrived to its listeners. */
  receive(timeoutMs = 0): void {
    for (const piece of this.socket.receive(timeoutMs)) {
      const decoded = decodeEvents(new Uint8Array([...this.#unread, ...piece]));
      if (!decoded) {
        this.socket.connected = false;
        return;
      }
      this.#unread = decoded.rest;
      for (const event of decoded.events) this.listeners.get(event.object)?.(event);
    }
  }

  close(): void {
    this.socket.close();
  }
}
