import * as K from "../native/constants.ts";
import type { Cf } from "../native/core_foundation.ts";
import { CALLBACKS, type Library, load, NIL } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";

/** What players and calls take to keep the display on: the present name and the older one. */
const DISPLAY_ASSERTIONS = ["PreventUserIdleDisplaySleep", "NoDisplaySleepAssertion"];
const MACH_PORT_NULL = 0;

/** Sleep and wake, from IOKit: NSWorkspace announces them only on the main run loop. */
export class Power {
  readonly #io: Library<"IOKit">;
  #stop?: () => void;
  asleep = false;

  constructor(system: NativeSystem, readonly cf: Cf) {
    this.#io = load(system, "IOKit");
  }

  /** Listens on this thread's run loop. From then on the loop must turn, or each sleep is held up for 30 seconds. */
  listen(onChange: () => void): void {
    if (this.#stop) return;
    const io = this.#io;
    const { c } = this.cf;
    const callback = new Deno.UnsafeCallback(CALLBACKS.IOServiceInterestCallback, (_data, _service, message, id) => {
      if (message === K.kIOMessageCanSystemSleep || message === K.kIOMessageSystemWillSleep) {
        io.IOAllowPowerChange(connection, id);
      }
      if (message === K.kIOMessageSystemWillSleep || message === K.kIOMessageSystemHasPoweredOn) {
        this.asleep = message === K.kIOMessageSystemWillSleep;
        onChange();
      }
    });
    const port = new BigUint64Array(1);
    const notifier = new Uint32Array(1);
    const connection = io.IORegisterForSystemPower(null, port, callback.pointer, notifier);
    this.#stop = () => callback.close();
    if (connection === MACH_PORT_NULL) return;
    const source = io.IONotificationPortGetRunLoopSource(port[0]!);
    c.CFRunLoopAddSource(c.CFRunLoopGetCurrent(), source, c.kCFRunLoopDefaultMode);
    this.#stop = () => {
      c.CFRunLoopRemoveSource(c.CFRunLoopGetCurrent(), source, c.kCFRunLoopDefaultMode);
      io.IODeregisterForSystemPower(notifier);
      io.IOServiceClose(connection);
      io.IONotificationPortDestroy(port[0]!);
      callback.close();
    };
  }

  /** Whether some app is keeping the display awake. */
  inhibited(): boolean {
    const { cf } = this;
    const out = new BigUint64Array(1);
    if (this.#io.IOPMCopyAssertionsStatus(out) !== K.kIOReturnSuccess || out[0] === NIL) return false;
    const levels = cf.own(out[0]!);
    return DISPLAY_ASSERTIONS.some((name) => cf.entry(levels, cf.name(name)));
  }

  close(): void {
    this.#stop?.();
    this.#stop = undefined;
  }
}
