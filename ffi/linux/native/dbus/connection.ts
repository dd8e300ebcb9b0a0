import { cString, stringAt } from "../c.ts";
import { poll } from "../libc.ts";
import { dbus, MESSAGE_TYPE } from "./library.ts";
import { Backoff } from "./backoff.ts";
import { BUS, BUS_FACE, call } from "./standard.ts";
import { attempt, type BusReply, type Call, NO_REPLY, type Remote, type Task } from "./task.ts";
import { readArguments, writeArguments } from "./values.ts";

/** A signal, and the object that sent it. */
export interface BusSignal extends Remote {
  face: string;
  member: string;
  args: unknown[];
}

/** How long the peers may all be silent while calls are open. */
const SILENCE_MS = 1000;
/** How long a whole task may take, however steadily its peer answers. */
const TASK_MS = 4000;
/** Signals beyond these are dropped until some are taken. */
const MAX_SIGNALS = 4096;
const MAX_NAMES = 512;
const UNKNOWN_METHOD = "org.freedesktop.DBus.Error.UnknownMethod";

const names = new Map<string, Uint8Array<ArrayBuffer>>();

function cName(name: string): Uint8Array<ArrayBuffer> {
  if (names.size > MAX_NAMES) names.clear();
  if (!names.has(name)) names.set(name, cString(name));
  return names.get(name)!;
}

/** A connection to a bus, on which calls are pipelined. It needs no main loop: its owner polls `descriptor`. */
export class Connection {
  readonly descriptor: number;
  readonly backoff = new Backoff();
  /** Its unique name on the bus, if `open` made it. */
  name = "";
  /** Calls of this interface are answered with nothing, and kept like signals. All others are refused. */
  acceptedFace?: string;
  /** How long peers are waited for. */
  patience = { silenceMs: SILENCE_MS, taskMs: TASK_MS };
  #handle: Deno.PointerValue;
  #connected = true;
  #signals: BusSignal[] = [];
  #serial = new Uint32Array(new ArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));

  /** Takes over a private connection that has already greeted its bus. */
  constructor(handle: Deno.PointerObject) {
    this.#handle = handle;
    const descriptor = new Int32Array([-1]);
    dbus.dbus_connection_get_unix_fd(handle, descriptor);
    this.descriptor = descriptor[0]!;
  }

  /** Connects to the bus at `address`, if one answers there. */
  static open(address: string): Connection | undefined {
    const handle = dbus.dbus_connection_open_private(cString(address), null);
    if (!handle) return undefined;
    const connection = new Connection(handle);
    connection.name = `${connection.run(attempt(call(BUS, BUS_FACE, "Hello"))) ?? ""}`;
    if (connection.name) return connection;
    connection.close();
  }

  get connected(): boolean {
    return this.#connected;
  }

  /** Runs `task` to its end. */
  run<Result>(task: Task<Result>): Result {
    const deadline = performance.now() + this.patience.taskMs;
    for (let step = task.next([]);; step = task.next(this.#exchange(step.value, deadline))) {
      if (step.done) return step.value;
    }
  }

  /** Reads what has arrived, without waiting. */
  receive(): void {
    // libdbus reads only a little at a time.
    while (this.connected && this.#signals.length < MAX_SIGNALS && poll([this.descriptor], 0).length) {
      this.#transfer(0);
      this.#drain();
    }
  }

  /** Whether a signal that passes `test` has come in and not been taken. */
  holds(test: (signal: BusSignal) => boolean): boolean {
    return this.#signals.some(test);
  }

  /** The signals received since the last call, oldest first. */
  takeSignals(): BusSignal[] {
    return this.#signals.splice(0);
  }

  close(): void {
    if (!this.#handle) return;
    this.#connected = false;
    dbus.dbus_connection_close(this.#handle);
    this.#drain();
    dbus.dbus_connection_unref(this.#handle);
    this.#handle = null;
  }

  /** Writes and reads what it can, after waiting for at most `timeoutMs`. Only then is a lost bus found out. */
  #transfer(timeoutMs: number): boolean {
    const wasOpen = dbus.dbus_connection_read_write(this.#handle, timeoutMs) !== 0;
    this.#connected = dbus.dbus_connection_get_is_connected(this.#handle) !== 0;
    return wasOpen;
  }

  #exchange(calls: Call[], deadline: number): BusReply[] {
    const replies = new Array<BusReply>(calls.length).fill(NO_REPLY);
    if (!this.connected || performance.now() > deadline) return replies;
    const open = new Map<number, number>();
    calls.forEach((call, index) => {
      if (this.backoff.allows(call.to.bus) && this.#send(call)) open.set(this.#serial[0]!, index);
    });
    let heard = performance.now();
    const answer = (message: Deno.PointerObject, failed: boolean): boolean => {
      const serial = dbus.dbus_message_get_reply_serial(message);
      const index = open.get(serial);
      if (index === undefined) return false;
      replies[index] = failed ? stringAt(dbus.dbus_message_get_error_name(message)) : readArguments(message);
      open.delete(serial);
      return true;
    };
    while (open.size && heard <= deadline) {
      const left = heard + this.patience.silenceMs - performance.now();
      if (left <= 0 || !this.#transfer(Math.ceil(left))) break;
      const waiting = open.size;
      this.#drain(answer);
      if (open.size < waiting) heard = performance.now();
    }
    const silent = new Map([...open].map(([serial, index]) => [calls[index]!.to.bus, serial]));
    for (const [peer, serial] of silent) this.backoff.lose(peer, serial);
    return replies;
  }

  #send({ to, face, member, args, start }: Call): boolean {
    // Names come from other programs, and libdbus aborts the process on a malformed one.
    if (!names.has(to.bus) && !dbus.dbus_validate_bus_name(cString(to.bus), null)) return false;
    const message = dbus.dbus_message_new_method_call(cName(to.bus), cString(to.path), cName(face), cName(member));
    if (args.length) writeArguments(message, args);
    if (!start) dbus.dbus_message_set_auto_start(message, 0);
    const sent = dbus.dbus_connection_send(this.#handle, message, this.#serial);
    dbus.dbus_message_unref(message);
    return sent !== 0;
  }

  /** Empties libdbus's queue. `answer` says whether a reply was awaited. */
  #drain(answer?: (message: Deno.PointerObject, failed: boolean) => boolean): void {
    for (;;) {
      const message = dbus.dbus_connection_pop_message(this.#handle);
      if (!message) return;
      const type = dbus.dbus_message_get_type(message);
      if (type === MESSAGE_TYPE.SIGNAL) this.#keep(message);
      else if (type === MESSAGE_TYPE.METHOD_CALL) this.#answerCall(message);
      else if (!answer?.(message, type === MESSAGE_TYPE.ERROR)) {
        this.backoff.hearLate(dbus.dbus_message_get_reply_serial(message));
      }
      dbus.dbus_message_unref(message);
    }
  }

  #keep(message: Deno.PointerObject): void {
    if (this.#signals.length >= MAX_SIGNALS) return;
    this.#signals.push({
      bus: stringAt(dbus.dbus_message_get_sender(message)),
      path: stringAt(dbus.dbus_message_get_path(message)),
      face: stringAt(dbus.dbus_message_get_interface(message)),
      member: stringAt(dbus.dbus_message_get_member(message)),
      args: readArguments(message),
    });
  }

  /** A caller that got no answer would wait out its time-out. */
  #answerCall(message: Deno.PointerObject): void {
    const accepted = stringAt(dbus.dbus_message_get_interface(message)) === this.acceptedFace;
    if (accepted) this.#keep(message);
    const reply = accepted
      ? dbus.dbus_message_new_method_return(message)
      : dbus.dbus_message_new_error(message, cName(UNKNOWN_METHOD), null);
    dbus.dbus_connection_send(this.#handle, reply, null);
    dbus.dbus_message_unref(reply);
  }
}
