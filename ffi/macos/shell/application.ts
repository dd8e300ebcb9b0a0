import { UserError } from "../../../core/base/errors.ts";
import { NSEventMaskAny } from "../native/constants.ts";
import { Cf } from "../native/core_foundation.ts";
import { Objc, YES } from "../native/objc.ts";
import { load, NIL, type Ref } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";
import { WindowServer } from "../native/window_server.ts";

/** Launching ends inside the wait for an event, and need not bring one, so that wait is made in short slices. */
const LAUNCH = { ms: 1000, sliceMs: 10 };
/** Unless this is the string "NO", AppKit takes Deno's command line for documents to open. */
const OPENS_ARGUMENTS = "NSTreatUnknownArgumentsAsOpen";

const launched = new WeakSet<NativeSystem>();

/** This process's NSApplication, with its event loop turned by hand so that JavaScript keeps the thread. */
export class Application {
  readonly cf: Cf;
  readonly objc: Objc;
  readonly app: Ref;

  /** Throws where AppKit would abort the process: off the main thread, or with no desktop. */
  constructor(readonly system: NativeSystem) {
    if (load(system, "libSystem").pthread_main_np() !== 1) throw new Error("AppKit works only on the main thread.");
    const cf = new Cf(system);
    this.cf = cf;
    if (!cf.scope(() => new WindowServer(system, cf).session())) {
      throw new UserError("There is no desktop session. Run this on the Mac's own screen, not over SSH.");
    }
    const objc = new Objc(system);
    this.objc = objc;
    this.app = cf.scope(() => {
      const defaults = cf.dictionary(cf.string(OPENS_ARGUMENTS), cf.string("NO"));
      objc.send(objc.call("+[NSUserDefaults standardUserDefaults]"), "-[NSUserDefaults registerDefaults:]", defaults);
      return objc.call("+[NSApplication sharedApplication]");
    });
    if (!launched.has(system)) cf.scope(() => this.#launch());
    launched.add(system);
  }

  /** Sets whether it has a place in the Dock and a menu bar. A process with no bundle starts with neither. */
  become(activationPolicy: bigint): void {
    this.cf.scope(() => this.objc.send(this.app, "-[NSApplication setActivationPolicy:]", activationPolicy));
  }

  /** Handles events until `done` or the time-out. An open menu or a drag holds it up for as long as it lasts. */
  pump(timeoutMs: number, done: () => boolean): void {
    const deadline = this.system.now() + timeoutMs;
    let more = true;
    while (more && !done()) {
      more = this.cf.scope(() => this.#handleOne(deadline - this.system.now())) && this.system.now() < deadline;
    }
  }

  /** A menu that lasts for the scope. */
  menu(title: string, items: Ref[]): Ref {
    const { cf, objc } = this;
    const menu = cf.own(objc.make("NSMenu", "-[NSMenu initWithTitle:]", cf.string(title)));
    for (const item of items) objc.send(menu, "-[NSMenu addItem:]", item);
    return menu;
  }

  /** A menu item that lasts for the scope. `key` is its shortcut, with Command. */
  item(title: string, { action, key = "", submenu }: { action?: string; key?: string; submenu?: Ref }): Ref {
    const { cf, objc } = this;
    const selector = action ? objc.selector(action) : NIL;
    const init = "-[NSMenuItem initWithTitle:action:keyEquivalent:]";
    const item = cf.own(objc.make("NSMenuItem", init, cf.string(title), selector, cf.string(key)));
    if (submenu) objc.send(item, "-[NSMenuItem setSubmenu:]", submenu);
    return item;
  }

  /** The menu bar of a process with no bundle ignores clicks if the process came forward before this was over. */
  #launch(): void {
    const { cf, objc, app, system } = this;
    let finished = false;
    const delegate = objc.target("applicationDidFinishLaunching:", () => finished = true);
    objc.send(app, "-[NSApplication setDelegate:]", cf.own(delegate.object));
    objc.send(app, "-[NSApplication finishLaunching]");
    for (const end = system.now() + LAUNCH.ms; !finished && system.now() < end;) {
      this.pump(LAUNCH.sliceMs, () => finished);
    }
    objc.send(app, "-[NSApplication setDelegate:]", NIL);
    delegate.close();
  }

  #handleOne(timeoutMs: number): boolean {
    const { cf, objc, app } = this;
    const until = objc.call("+[NSDate dateWithTimeIntervalSinceNow:]", timeoutMs / 1000);
    const next = "-[NSApplication nextEventMatchingMask:untilDate:inMode:dequeue:]";
    const event = objc.send(app, next, NSEventMaskAny, until, cf.c.kCFRunLoopDefaultMode, YES);
    if (event === NIL) return false;
    objc.send(app, "-[NSApplication sendEvent:]", event);
    objc.send(app, "-[NSApplication updateWindows]");
    return true;
  }
}
