/** A Mac made of fake libraries. Disposing of it fails the test on any misuse or leak. */

import assert from "node:assert/strict";
import { basename } from "node:path";
import { MacObserver } from "../../../ffi/macos/accessibility/observer.ts";
import { createPlatform } from "../../../ffi/macos/platform.ts";
import { accessibility } from "./accessibility.ts";
import { coreFoundation } from "./core_foundation.ts";
import { adopt, element, lineage } from "./elements.ts";
import { Heap } from "./heap.ts";
import { securityFramework, securityTool } from "./keychain.ts";
import { libSystem } from "./lib_system.ts";
import { objcRuntime } from "./objc.ts";
import { carbon, coreGraphics, imageIo, ioKit } from "./services.ts";

const SIZES = { u32: 4, i64: 8, f64: 8 };
const INTEGERS = { u8: [0, 2 ** 8], i16: [-(2 ** 15), 2 ** 15], i32: [-(2 ** 31), 2 ** 31], u32: [0, 2 ** 32] };
const LONG_AGO = -1e6;

/** Whether Deno would pass `value` as `type` unchanged. */
function fits(type, value) {
  if (type.struct) return value.byteLength === type.struct.reduce((sum, part) => sum + SIZES[part], 0);
  if (type in INTEGERS) return Number.isInteger(value) && value >= INTEGERS[type][0] && value < INTEGERS[type][1];
  if (type === "u64" || type === "i64") return typeof value === "bigint";
  if (type === "buffer") return value === null || ArrayBuffer.isView(value);
  if (type === "pointer" || type === "function") return typeof value === "object" && !ArrayBuffer.isView(value);
  return type === "void" ? value === undefined : Number.isFinite(value);
}

function openLibrary(mac, libraries, path, symbols) {
  const library = libraries[basename(path)];
  if (!library) throw new Error(`Could not open library: ${path}`);
  mac.loaded.add(basename(path));
  return Object.fromEntries(
    Object.entries(symbols).map(([key, declared]) => {
      const symbol = library[declared.name ?? key];
      if (symbol === undefined || mac.missing === key) throw new Error(`Failed to register symbol ${key}`);
      if (declared.type) return [key, fits(declared.type, symbol) ? symbol : mac.heap.fault(`${key} is misdeclared`)];
      return [key, (...args) => {
        const right = args.length === declared.parameters.length &&
          declared.parameters.every((t, i) => fits(t, args[i]));
        if (!right) mac.heap.fault(`${key} got arguments that do not fit its prototype`);
        mac.called.add(key);
        mac.onCall?.(key);
        const result = declared.name === "objc_msgSend" ? symbol(declared, ...args) : symbol(...args);
        return declared.result === "void" || fits(declared.result, result) ? result : mac.heap.fault(`${key}'s result`);
      }];
    }),
  );
}

export function fakeMac(settings = {}) {
  const mac = {
    heap: new Heap(),
    time: 0,
    granted: true,
    mayCapture: false,
    mainThread: true,
    secureInput: false,
    monitors: 2,
    /** How many different hashes elements have. */
    hashes: 1e9,
    session: { kCGSSessionOnConsoleKey: true },
    assertions: { PreventUserIdleDisplaySleep: 0, PreventUserIdleSystemSleep: 1 },
    /** When each kind of input last came. */
    inputs: { move: LONG_AGO, scroll: LONG_AGO, key: LONG_AGO },
    /** "open", "locked", "slow" or "absent". */
    keychain: "open",
    passwords: new Map(),
    apps: [],
    /** All windows, from front to back. */
    stack: [],
    messages: 0,
    charsCopied: 0,
    childrenListed: 0,
    ...Object.fromEntries(["deliveries", "events", "prompts", "opened", "ran"].map((name) => [name, []])),
    ...Object.fromEntries(
      ["sources", "observers", "textRead", "unanswered", "handles", "loaded", "called", "shown"]
        .map((name) => [name, new Set()]),
    ),
    ...settings,
  };
  const libraries = {
    "libSystem.B.dylib": libSystem(mac),
    "libobjc.A.dylib": objcRuntime(mac),
    CoreFoundation: coreFoundation(mac),
    ApplicationServices: accessibility(mac),
    CoreGraphics: coreGraphics(mac),
    ImageIO: imageIo(mac),
    IOKit: ioKit(mac),
    Carbon: carbon(mac),
    Security: securityFramework(mac),
    AppKit: {},
    WebKit: {},
  };
  mac.system = {
    open: (path, symbols) => openLibrary(mac, libraries, path, symbols),
    run: (program, args) => (mac.ran.push([program, ...args]), mac.onRun?.(program, args) ?? true),
    converse: securityTool(mac),
    now: () => mac.time,
  };
  mac.platform = createPlatform(mac.system);
  let [lastPid, lastNumber] = [Deno.pid, 0];
  let observer;

  mac.launch = (name, fields = {}) => {
    const app = element("AXApplication", { name, bundleId: `com.example.${name}`, pid: ++lastPid, ...fields });
    mac.apps.push(app);
    return app;
  };

  /** Opens an 800 by 600 window in front. */
  mac.open = (app, title, children = [], fields = {}) => {
    const usual = { AXTitle: title, AXSubrole: "AXStandardWindow", number: ++lastNumber, frame: [0, 0, 800, 600] };
    const window = element("AXWindow", { ...usual, ...fields }, children);
    adopt(app, window);
    return mac.raise(window);
  };

  mac.raise = (window) => {
    const app = lineage(window).at(-1);
    if (mac.active && mac.active !== app) mac.notify(mac.active, "AXApplicationDeactivated");
    mac.stack = [window, ...mac.stack.filter((other) => other !== window)];
    mac.active = app;
    app.AXFocusedWindow = window;
    if (window.AXSubrole === "AXStandardWindow") app.AXMainWindow = window;
    mac.notify(window, "AXFocusedWindowChanged");
    return window;
  };

  mac.quit = (app) => {
    app.gone = true;
    mac.apps = mac.apps.filter((other) => other !== app);
    mac.stack = mac.stack.filter((window) => window.parent !== app);
    mac.active = mac.stack[0]?.parent;
  };

  mac.focus = (node) => {
    lineage(node).at(-1).AXFocusedUIElement = node;
    mac.notify(node, "AXFocusedUIElementChanged");
  };

  mac.type = (node, text) => {
    Object.assign(node, { AXValue: text, selected: [text.length, 0] });
    mac.inputs.key = mac.time;
    mac.notify(node, "AXValueChanged");
  };

  /** The observer, on a thread that is not the main one. It is closed with the Mac. */
  mac.observe = () => {
    mac.mainThread = false;
    return observer ??= new MacObserver(mac.system);
  };

  mac[Symbol.dispose] = () => {
    observer?.close();
    assert.deepEqual(mac.heap.faults, []);
    assert.deepEqual([...mac.heap.leaks(), ...mac.handles], [], "everything is released");
  };

  adopt(mac.launch("Dock", { bundleId: "com.apple.dock" }), element("AXList", { frame: [0, 900, 500, 60] }));
  return mac;
}

/** A filter that lets everything but secure fields be read. */
export function filter(changes = {}) {
  return { webOnly: false, frame: () => true, field: (control, read) => control.secure ? "" : read(), ...changes };
}

/** Sets environment variables until it is disposed of; undefined removes one. */
export function environment(values) {
  const apply = (entries) => {
    for (const [name, value] of entries) value === undefined ? Deno.env.delete(name) : Deno.env.set(name, value);
  };
  const before = Object.keys(values).map((name) => [name, Deno.env.get(name)]);
  apply(Object.entries(values));
  return { [Symbol.dispose]: () => apply(before) };
}
