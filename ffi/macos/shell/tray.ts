import { assetPath } from "../../../core/base/install.ts";
import type { MenuItem, Tray, TrayView } from "../../../core/ports/platform.ts";
import * as K from "../native/constants.ts";
import { type ActionTarget, NO } from "../native/objc.ts";
import { NIL, type Ref } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";
import { Application } from "./application.ts";
import { type HotKey, registerHotKey } from "./hotkey.ts";

const ICON_POINTS = 18;
const PLACING_MS = 1000;
const CHOOSE = "choose:";
/** Only a process with a bundle could post a notification itself, and daybook may have none. The words are arguments, never part of the script. */
const NOTIFY = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

/** The status item and the hot key. */
export class MacTray implements Tray {
  readonly #ui: Application;
  readonly #chosen: string[] = [];
  readonly #target: ActionTarget;
  readonly #hotKey: HotKey;
  readonly #item: Ref;
  readonly #activity: Ref;
  #shown = "";

  constructor(system: NativeSystem) {
    this.#ui = new Application(system);
    const { cf, objc } = this.#ui;
    this.#ui.become(K.NSApplicationActivationPolicyAccessory);
    this.#target = cf.scope(() =>
      objc.target(CHOOSE, (item) => this.#chosen.push(cf.text(objc.send(item, "-[NSMenuItem representedObject]"))))
    );
    this.#hotKey = cf.scope(() => registerHotKey(system, () => this.#chosen.push("open")));
    this.#item = cf.scope(() => {
      const bar = objc.call("+[NSStatusBar systemStatusBar]");
      return cf.c.CFRetain(objc.send(bar, "-[NSStatusBar statusItemWithLength:]", K.NSSquareStatusItemLength));
    });
    // App Nap would delay the timers of an app with no window, the recorder's among them.
    this.#activity = cf.scope(() => {
      const process = objc.call("+[NSProcessInfo processInfo]");
      const options = K.NSActivityUserInitiatedAllowingIdleSystemSleep;
      const reason = cf.string("Keeping history");
      return cf.c.CFRetain(objc.send(process, "-[NSProcessInfo beginActivityWithOptions:reason:]", options, reason));
    });
  }

  /** Whether the system accepted the hot key. */
  get hasHotKey(): boolean {
    return this.#hotKey.registered;
  }

  hosted(): boolean {
    // A new item is given its place while events are handled.
    this.#ui.pump(PLACING_MS, () => this.#isOnScreen());
    return this.#isOnScreen();
  }

  show(view: TrayView): void {
    const wanted = JSON.stringify(view);
    if (wanted === this.#shown) return;
    const { cf, objc } = this.#ui;
    cf.scope(() => {
      const path = assetPath(`icons/tray-${view.look}.png`);
      const image = cf.own(objc.make("NSImage", "-[NSImage initWithContentsOfFile:]", cf.string(path)));
      if (image === NIL) throw new Error(`The tray icon ${path} cannot be read.`);
      objc.send(image, "-[NSImage setSize:]", Float64Array.of(ICON_POINTS, ICON_POINTS));
      const button = objc.send(this.#item, "-[NSStatusItem button]");
      objc.send(button, "-[NSButton setImage:]", image);
      objc.send(button, "-[NSView setToolTip:]", cf.string(view.tooltip));
      objc.send(this.#item, "-[NSStatusItem setMenu:]", this.#menu(view.menu));
    });
    this.#shown = wanted;
  }

  notify(title: string, body: string): void {
    this.#ui.system.run("/usr/bin/osascript", [...NOTIFY.flatMap((line) => ["-e", line]), "--", title, body]);
  }

  wait(timeoutMs: number): string[] {
    this.#ui.pump(timeoutMs, () => this.#chosen.length > 0);
    return this.#chosen.splice(0);
  }

  close(): void {
    const { cf, objc } = this.#ui;
    cf.scope(() => {
      objc.send(objc.call("+[NSProcessInfo processInfo]"), "-[NSProcessInfo endActivity:]", cf.own(this.#activity));
      objc.send(objc.call("+[NSStatusBar systemStatusBar]"), "-[NSStatusBar removeStatusItem:]", cf.own(this.#item));
      this.#hotKey.close();
      cf.own(this.#target.object);
    });
    this.#target.close();
    cf.close();
  }

  /** The item's own `isVisible` stays true when macOS hides it, for lack of room or by the user's setting. */
  #isOnScreen(): boolean {
    const { cf, objc } = this.#ui;
    return cf.scope(() => {
      const window = objc.send(objc.send(this.#item, "-[NSStatusItem button]"), "-[NSView window]");
      return (objc.send(window, "-[NSWindow occlusionState]") & K.NSWindowOcclusionStateVisible) !== 0n;
    });
  }

  #menu(items: MenuItem[]): Ref {
    const menu = this.#ui.menu("", items.map((item) => this.#menuItem(item)));
    this.#ui.objc.send(menu, "-[NSMenu setAutoenablesItems:]", NO);
    return menu;
  }

  #menuItem(item: MenuItem): Ref {
    const { cf, objc } = this.#ui;
    if (item === "separator") return objc.call("+[NSMenuItem separatorItem]");
    if (item.items) return this.#ui.item(item.label, { submenu: this.#menu(item.items) });
    const made = this.#ui.item(item.label, item.id === undefined ? {} : { action: CHOOSE });
    if (item.id === undefined) {
      objc.send(made, "-[NSMenuItem setEnabled:]", NO);
    } else {
      objc.send(made, "-[NSMenuItem setTarget:]", this.#target.object);
      objc.send(made, "-[NSMenuItem setRepresentedObject:]", cf.string(item.id));
    }
    return made;
  }
}
