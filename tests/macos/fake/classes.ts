/** The classes of the fake Mac. A method is its result and parameter encodings, and what it does. */

import { take } from "./heap.ts";

export function classesOf(mac) {
  const { heap } = mac;
  const auto = (type, fields) => heap.autorelease(heap.make(type, fields));
  const string = (text) => text === undefined ? 0n : heap.autorelease(heap.box(text));
  const [singletons, defaults] = [new Map(), new Map()];
  const shared = ["@", ({ name }) => {
    if (!singletons.has(name)) singletons.set(name, heap.lasting(name));
    return singletons.get(name);
  }];
  const running = (app) => app && !app.unregistered ? heap.make("NSRunningApplication", { app }) : 0n;
  const ofKind = (ref, name) => mac.isKindOf(ref, name) ? heap.get(ref) : heap.fault(`got no ${name}`);
  const hold = (self, ref) => self.holds.push(heap.retain(ref));
  /** A setter of a strong property. */
  const strong = (key, kind) => ["v@", (self, ref) => {
    const old = self[key];
    self[key] = ofKind(ref, kind);
    hold(self, ref);
    if (old) heap.release(...self.holds.splice(self.holds.indexOf(old.ref), 1));
  }];
  const plain = (key, code) => [`v${code}`, (self, value) => void (self[key] = value)];
  const text = (key) => ["v@", (self, ref) => void (self[key] = heap.text(ref))];
  const init = (self, fields) => Object.assign(self, fields).ref;
  const nothing = (types) => [types, () => {}];

  function close(window) {
    if (window.delegate) mac.perform(window.delegate, "windowWillClose:", auto("NSObject"));
    mac.shown.delete(window);
    if (window.releasedWhenClosed !== 0) heap.release(window.ref);
  }
  function finish(app) {
    app.finished = true;
    if (app.delegate) mac.perform(app.delegate, "applicationDidFinishLaunching:", auto("NSObject"));
  }
  /** The user closes one of this process's windows. */
  mac.closeWindow = (window) => mac.events.push(() => close(window));

  return {
    NSObject: {
      "+alloc": ["@", ({ name }) => heap.make(name, { bare: true })],
      "-init": ["@", (self) => self.ref],
    },
    CFString: {},
    CFURL: { "-lastPathComponent": ["@", (self) => string(self.value.split("/").at(-1))] },
    NSURL: {
      "+URLWithString:": ["@@", (_, ref) => {
        return URL.canParse(heap.text(ref)) ? heap.autorelease(heap.url(heap.text(ref))) : 0n;
      }],
      "+fileURLWithPath:": ["@@", (_, ref) => heap.autorelease(heap.url(`file://${encodeURI(heap.text(ref))}`))],
    },
    NSURLRequest: { "+requestWithURL:": ["@@", (_, url) => auto("NSURLRequest", { url: ofKind(url, "CFURL").value })] },
    NSDate: {
      "+dateWithTimeIntervalSinceNow:": ["@d", (_, seconds) => auto("NSDate", { at: mac.time + seconds * 1e3 })],
    },
    NSUserDefaults: {
      "+standardUserDefaults": shared,
      "-registerDefaults:": ["v@", (_, ref) => {
        for (const [key, value] of heap.get(ref, "CFDictionary").entries) defaults.set(key, heap.get(value).value);
      }],
    },
    NSProcessInfo: {
      "+processInfo": shared,
      "-beginActivityWithOptions:reason:": ["@Q@", (_, options, reason) => {
        if (options & 1n << 20n || !heap.text(reason)) heap.fault("an activity that keeps the Mac awake");
        mac.handles.add("activity");
        return auto("NSObject");
      }],
      "-endActivity:": ["v@", () => void mac.handles.delete("activity")],
    },
    NSRunningApplication: {
      "+runningApplicationWithProcessIdentifier:": ["@i", (_, pid) => {
        const ref = running(mac.apps.find((app) => app.pid === pid));
        return ref && heap.autorelease(ref);
      }],
      "+runningApplicationsWithBundleIdentifier:": ["@@", (_, id) => {
        const found = mac.apps.filter((app) => app.bundleId === heap.text(id));
        return heap.autorelease(heap.box(found.map((app) => ({ ref: running(app) }))));
      }],
      "-processIdentifier": ["i", ({ app }) => app.pid],
      "-bundleIdentifier": ["@", ({ app }) => string(app.bundleId)],
      "-localizedName": ["@", ({ app }) => string(app.name)],
      "-executableURL": ["@", ({ app }) => heap.autorelease(heap.url(`file:///apps/${app.executable ?? app.name}`))],
      "-activationPolicy": ["q", ({ app }) => app.accessory ? 1n : 0n],
    },
    NSWorkspace: {
      "+sharedWorkspace": shared,
      "-openURL:": ["B@", (_, url) => Number(mac.opened.push(ofKind(url, "CFURL").value) > 0)],
    },
    NSApplication: {
      mainOnly: true,
      "+sharedApplication": ["@", (self) => (mac.application = heap.get(shared[1](self))).ref],
      "-setDelegate:": plain("delegate", "@"),
      "-setActivationPolicy:": ["Bq", (self, policy) => {
        const early = !self.finished && !mac.neverFinishesLaunching;
        if (early || (policy === 0n && !self.menu)) heap.fault("came forward too early, which freezes the menu bar");
        return self.policy = policy, 1;
      }],
      "-finishLaunching": ["v", (self) => {
        if (self.launched) heap.fault("launched twice");
        if (defaults.get("NSTreatUnknownArgumentsAsOpen") !== "NO") heap.fault("opened its arguments as documents");
        self.launched = true;
      }],
      "-activateIgnoringOtherApps:": ["vB", (self) => {
        if (self.policy !== 0n) heap.fault("activated an app that may not be active");
        self.activations = (self.activations ?? 0) + 1;
      }],
      "-setMainMenu:": strong("menu", "NSMenu"),
      "-updateWindows": nothing("v"),
      "-nextEventMatchingMask:untilDate:inMode:dequeue:": ["@Q@@B", (self, mask, date, mode, dequeue) => {
        const right = self.launched && mask === 2n ** 64n - 1n && dequeue &&
          heap.text(mode) === "kCFRunLoopDefaultMode";
        if (!right) heap.fault("asked for events wrongly");
        if (!self.finished && !mac.neverFinishesLaunching) finish(self);
        else if (mac.events.length) return auto("NSObject", { happen: mac.events.shift() });
        mac.time = Math.max(mac.time, ofKind(date, "NSDate").at);
        return 0n;
      }],
      "-sendEvent:": ["v@", (_, event) => void heap.get(event).happen()],
    },
    NSStatusBar: {
      mainOnly: true,
      "+systemStatusBar": shared,
      "-statusItemWithLength:": ["@d", () => {
        if (!mac.application?.policy) heap.fault("made a status item before becoming an accessory");
        const window = heap.make("NSWindow", { placed: false });
        mac.events.push(() => heap.get(window).placed = !mac.hidesStatusItems);
        const button = heap.make("NSButton", { window, holds: [window] });
        // The bar does not keep the item alive.
        const ref = auto("NSStatusItem", { button: heap.get(button), holds: [button] });
        mac.statusItem = Object.assign(heap.get(ref), { onFree: () => mac.statusItem = undefined });
        return ref;
      }],
      "-removeStatusItem:": ["v@", (_, item) => void ofKind(item, "NSStatusItem")],
    },
    NSStatusItem: {
      mainOnly: true,
      "-button": ["@", (self) => self.button.ref],
      "-setMenu:": strong("menu", "NSMenu"),
    },
    NSImage: {
      "-initWithContentsOfFile:": ["@@", (self, path) => {
        try {
          return init(self, { path: heap.text(path), bytes: Deno.readFileSync(heap.text(path)) });
        } catch {
          return heap.release(self.ref), 0n;
        }
      }],
      "-setSize:": ["vS", (self, size) => void (self.size = take(size, Float64Array, 2))],
    },
    NSMenu: {
      "-initWithTitle:": ["@@", (self, title) => init(self, { title: heap.text(title), items: [], autoenables: 1 })],
      "-setAutoenablesItems:": plain("autoenables", "B"),
      "-addItem:": ["v@", (self, item) => void (self.items.push(ofKind(item, "NSMenuItem")), hold(self, item))],
    },
    NSMenuItem: {
      "+separatorItem": ["@", () => auto("NSMenuItem", { separator: true })],
      "-initWithTitle:action:keyEquivalent:": ["@@:@", (self, title, action, key) => {
        return init(self, {
          title: heap.text(title),
          action: mac.selectorName(action),
          key: heap.text(key),
          enabled: 1,
        });
      }],
      "-setTarget:": plain("target", "@"),
      "-setEnabled:": plain("enabled", "B"),
      "-setSubmenu:": strong("submenu", "NSMenu"),
      "-setRepresentedObject:": strong("represented", "NSObject"),
      "-representedObject": ["@", (self) => self.represented.ref],
    },
    NSWindow: {
      mainOnly: true,
      "-initWithContentRect:styleMask:backing:defer:": ["@RQQB", (self, frame, style) => {
        const onFree = () => mac.shown.has(self) && heap.fault("freed a window that is open");
        return init(self, { frame: take(frame, Float64Array, 4), style, onFree });
      }],
      "-setReleasedWhenClosed:": plain("releasedWhenClosed", "B"),
      "-setRestorable:": plain("restorable", "B"),
      "-setTitle:": text("title"),
      "-setContentView:": strong("view", "NSView"),
      "-setDelegate:": plain("delegate", "@"),
      "-center": nothing("v"),
      "-deminiaturize:": nothing("v@"),
      "-makeKeyAndOrderFront:": ["v@", (self) => void mac.shown.add(self)],
      "-makeFirstResponder:": ["B@", (self, view) => (self.responder = ofKind(view, "NSView"), 1)],
      "-occlusionState": ["Q", (self) => self.placed ? 8194n : 8192n],
      "-windowNumber": ["q", () => 9000n],
      "-close": ["v", close],
    },
    NSView: {
      mainOnly: true,
      "-window": ["@", (self) => self.window],
      "-initWithFrame:": ["@R", (self) => self.ref],
      "-setToolTip:": text("tooltip"),
    },
    NSButton: { base: "NSView", "-setImage:": strong("image", "NSImage") },
    NSText: { base: "NSView", "-setString:": text("text") },
    NSTextView: { base: "NSText" },
    WKWebsiteDataStore: { framework: "WebKit", "+nonPersistentDataStore": ["@", () => auto("WKWebsiteDataStore")] },
    WKWebViewConfiguration: { framework: "WebKit", "-setWebsiteDataStore:": strong("store", "WKWebsiteDataStore") },
    WKWebView: {
      framework: "WebKit",
      base: "NSView",
      "-initWithFrame:configuration:": ["@R@", (self, _frame, configuration) => {
        return init(self, { persistent: !ofKind(configuration, "WKWebViewConfiguration").store });
      }],
      "-loadRequest:": ["@@", (self, request) => (self.url = ofKind(request, "NSURLRequest").url, auto("NSObject"))],
    },
  };
}
