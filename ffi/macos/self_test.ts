/** Tries the native calls in turn. It reads no text of any app: the Dock stands in for one. */

import { messageOf } from "../../core/base/errors.ts";
import { assetPath } from "../../core/base/install.ts";
import type { Check, TrayView } from "../../core/ports/platform.ts";
import { SELF_TEST_TITLE } from "../../core/privacy/rules/self.ts";
import { dockPid } from "./accessibility/apps.ts";
import { readNode } from "./accessibility/node.ts";
import { MacObserver } from "./accessibility/observer.ts";
import { Subscription } from "./accessibility/subscription.ts";
import { MacCamera } from "./camera.ts";
import { REPORT } from "./diagnose.ts";
import { asRange, asRect } from "./native/ax.ts";
import { openFilesOf } from "./native/open_files.ts";
import { type Services, withServices } from "./native/services.ts";
import { load, NIL } from "./native/symbols.ts";
import type { NativeSystem } from "./native/system.ts";
import { windowKey } from "./native/window_server.ts";
import { MacTray } from "./shell/tray.ts";
import { showText, showWebView } from "./shell/window.ts";

const SAMPLE = "daybook ✓ 日本語 😀";
const SHOWN_MS = 700;
const TRAY: TrayView = {
  look: "off",
  tooltip: SELF_TEST_TITLE,
  menu: [{ label: SELF_TEST_TITLE }, "separator", { label: "Menu", items: [{ label: "Item", id: "item" }] }],
};

function expect(holds: unknown, otherwise: string): asserts holds {
  if (!holds) throw new Error(otherwise);
}

function closing<T extends { close(): void }, R>(thing: T, work: (thing: T) => R): R {
  try {
    return work(thing);
  } finally {
    thing.close();
  }
}

function tryValues({ cf, ax, objc }: Services): void {
  expect(cf.text(cf.string(SAMPLE)) === SAMPLE, "A string changed on its way through Core Foundation.");
  expect(cf.entry(cf.dictionary(cf.name("key"), cf.c.kCFBooleanTrue), cf.string("key")) === true, "A key was lost.");
  expect(cf.text(objc.call("+[NSURL fileURLWithPath:]", cf.string("/"))).startsWith("file:"), "A URL was misread.");
  expect(asRange(ax.decode(ax.range({ start: 3, length: 4 })))?.length === 4, "A range was misread.");
  const a = ax.application(Deno.pid);
  const b = ax.application(Deno.pid);
  expect(cf.equal(a, b) && cf.c.CFHash(a) === cf.c.CFHash(b), "Two references to one element differ.");
  const markers = cf.own(ax.c.AXTextMarkerRangeCreateWithBytes(NIL, Uint8Array.of(1), 1n, Uint8Array.of(2), 1n));
  const start = cf.own(ax.c.AXTextMarkerRangeCopyStartMarker(markers));
  expect(!cf.equal(start, cf.own(ax.c.AXTextMarkerRangeCopyEndMarker(markers))), "Two text markers are alike.");
}

function tryElements(services: Services): void {
  const { ax, cf } = services;
  // With no options it only asks, and shows no prompt.
  expect(ax.c.AXIsProcessTrustedWithOptions(NIL) === ax.c.AXIsProcessTrusted(), "The permission is told two ways.");
  const pid = dockPid(services);
  expect(pid, "The Dock is not running.");
  const dock = ax.application(pid);
  expect(ax.pid(dock) === pid && ax.get(dock, "AXRole") === "AXApplication", "The Dock's element was misread.");
  const [list] = ax.children(dock, 0, 1);
  expect(list && ax.childCount(dock) > 0, "The Dock has no children.");
  expect(readNode(ax, list).frame && asRect(ax.get(list, "AXSize"))?.width, "The Dock has no size.");
  expect(!ax.isSettable(list, "AXRole"), "A role is said to be settable.");
  // The Dock has neither attribute, so these two change and give nothing.
  ax.ask(list, "AXStringForRange", ax.range({ start: 0, length: 0 }));
  ax.c.AXUIElementSetAttributeValue(dock, cf.name("AXManualAccessibility"), cf.c.kCFBooleanTrue);
  closing(new Subscription(ax, () => {}), (subscription) => {
    subscription.follow(pid, true);
    subscription.follow(pid, false);
  });
}

function tryOpenFiles(system: NativeSystem): void {
  const path = Deno.realPathSync(assetPath("icons/tray-off.png"));
  using _file = Deno.openSync(path);
  expect(openFilesOf(system, Deno.pid).includes(path), "A file that is open was not listed.");
}

function tryObserver(observer: MacObserver): void {
  observer.wait(0);
  const { idleMs, locked } = observer.presence();
  expect(idleMs >= 0 && !locked, "The screen is said to be locked, or the idle time is wrong.");
  expect(observer.monitors() > 0, "No monitor was found.");
  expect(observer.front()?.accessible, "No accessible window was found in front.");
}

function tryTray(tray: MacTray): void {
  tray.show(TRAY);
  tray.wait(SHOWN_MS);
  expect(
    tray.hosted(),
    "The item is hidden. Make room in the menu bar, and allow daybook in System Settings > Menu Bar.",
  );
  expect(tray.hasHotKey, "Ctrl+Cmd+H could not be registered.");
}

function tryCamera(system: NativeSystem, windowNumber: number): void {
  closing(new MacCamera(system), (camera) => {
    expect(camera.decode(Deno.readFileSync(assetPath("icons/tray-off.png"))), "A PNG could not be decoded.");
    if (!load(system, "CoreGraphics").CGPreflightScreenCaptureAccess()) return;
    expect(camera.shoot(windowKey(Deno.pid, windowNumber)), "screencapture gave no picture of the test window.");
  });
}

const STEPS: Record<string, (system: NativeSystem) => void | Promise<void>> = {
  "values": (system) => withServices(system, tryValues),
  "elements": (system) => withServices(system, tryElements),
  "open files": tryOpenFiles,
  "keychain": (system) => void load(system, "Security").SecKeychainGetStatus(NIL, new Uint32Array(1)),
  "observer": (system) => closing(new MacObserver(system), tryObserver),
  "tray": (system) => closing(new MacTray(system), tryTray),
  "window and camera": (system) =>
    showText(system, { title: SELF_TEST_TITLE, text: SAMPLE, ms: SHOWN_MS }, (number) => tryCamera(system, number)),
  "web view": (system) =>
    showWebView(system, { url: "about:blank", title: SELF_TEST_TITLE, width: 480, height: 200, ms: SHOWN_MS }),
};

/** The same system, which names each library and call before it is made. A run of one call is named once. */
export function traced(system: NativeSystem, log: (line: string) => void): NativeSystem {
  let last = "";
  const say = (name: string): void => {
    if (name !== last) log(`  ${name}`);
    last = name;
  };
  return {
    now: system.now,
    converse: system.converse,
    run: (program, ...rest) => {
      say(program);
      return system.run(program, ...rest);
    },
    open(path, symbols) {
      say(path);
      const library = system.open(path, symbols);
      const entries = Object.entries(library).map(([name, symbol]) => [
        name,
        typeof symbol === "function"
          ? (...args: unknown[]) => {
            say(name);
            return symbol(...args);
          }
          : symbol,
      ]);
      return Object.fromEntries(entries);
    },
  };
}

/** Runs each step after naming it, so that after a crash the last lines of `log` give the step and the call. */
export async function selfTest(system: NativeSystem, log: (line: string) => void): Promise<Check[]> {
  const checks: Check[] = [];
  for (const [step, run] of Object.entries(STEPS)) {
    const name = `native calls: ${step}`;
    log(name);
    try {
      await run(system);
      checks.push({ name, ok: true, detail: "Each call returned what it should." });
    } catch (error) {
      checks.push({ name, ok: false, detail: messageOf(error), remedy: REPORT });
    }
  }
  return checks;
}
