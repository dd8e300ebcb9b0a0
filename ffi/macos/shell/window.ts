import * as K from "../native/constants.ts";
import { NO, YES } from "../native/objc.ts";
import { load, NIL, type Ref } from "../native/symbols.ts";
import type { NativeSystem } from "../native/system.ts";
import { Application } from "./application.ts";

const STYLE = K.NSWindowStyleMaskTitled | K.NSWindowStyleMaskClosable | K.NSWindowStyleMaskMiniaturizable |
  K.NSWindowStyleMaskResizable;
/** How often JavaScript's own timers and signals get a turn. */
const SLICE_MS = 250;
const TEST_SIZE = { width: 480, height: 200 };
/** Shortcuts such as Cmd+C work only through menu items. The first menu takes the process's name. */
const MENUS: Record<string, [title: string, action: string, key: string][]> = {
  daybook: [["Hide", "hide:", "h"], ["Quit", "performClose:", "q"]],
  Edit: [
    ["Undo", "undo:", "z"],
    ["Redo", "redo:", "Z"],
    ["Cut", "cut:", "x"],
    ["Copy", "copy:", "c"],
    ["Paste", "paste:", "v"],
    ["Select All", "selectAll:", "a"],
  ],
  Window: [["Minimize", "performMiniaturize:", "m"], ["Close", "performClose:", "w"]],
};

type Frame = Float64Array<ArrayBuffer>;

interface WindowOptions {
  title: string;
  width: number;
  height: number;
  /** Closes it after this long, if the user has not. */
  ms?: number;
  poll?(): "raise" | "close" | undefined;
}

function mainMenu(ui: Application): Ref {
  const menus = Object.entries(MENUS).map(([name, items]) => {
    const submenu = ui.menu(name, items.map(([title, action, key]) => ui.item(title, { action, key })));
    return ui.item(name, { submenu });
  });
  return ui.menu("", menus);
}

function raise({ objc, app }: Application, window: Ref): void {
  objc.send(window, "-[NSWindow deminiaturize:]", NIL);
  objc.send(window, "-[NSWindow makeKeyAndOrderFront:]", NIL);
  objc.send(app, "-[NSApplication activateIgnoringOtherApps:]", YES);
}

/** A window in front that the caller owns. */
function open(ui: Application, title: string, frame: Frame, view: Ref, delegate: Ref): Ref {
  const { cf, objc, app } = ui;
  const init = "-[NSWindow initWithContentRect:styleMask:backing:defer:]";
  const window = objc.make("NSWindow", init, frame, STYLE, K.NSBackingStoreBuffered, NO);
  objc.send(window, "-[NSWindow setReleasedWhenClosed:]", NO);
  // macOS saves a picture of a restorable window to disk.
  objc.send(window, "-[NSWindow setRestorable:]", NO);
  objc.send(window, "-[NSWindow setTitle:]", cf.string(title));
  objc.send(window, "-[NSWindow setContentView:]", view);
  objc.send(window, "-[NSWindow setDelegate:]", delegate);
  objc.send(window, "-[NSWindow center]");
  objc.send(window, "-[NSWindow makeFirstResponder:]", view);
  objc.send(app, "-[NSApplication setMainMenu:]", mainMenu(ui));
  ui.become(K.NSApplicationActivationPolicyRegular);
  raise(ui, window);
  return window;
}

async function show(
  system: NativeSystem,
  { title, width, height, ms = Infinity, poll }: WindowOptions,
  makeView: (ui: Application, frame: Frame) => Ref,
  beforeClosing?: (windowNumber: number) => void,
): Promise<void> {
  const ui = new Application(system);
  const { cf, objc } = ui;
  let closed = false;
  const delegate = cf.scope(() => objc.target("windowWillClose:", () => closed = true));
  let window = NIL;
  try {
    const frame = Float64Array.of(0, 0, width, height);
    window = cf.scope(() => open(ui, title, frame, makeView(ui, frame), delegate.object));
    for (const end = system.now() + ms; !closed && system.now() < end;) {
      ui.pump(Math.min(SLICE_MS, end - system.now()), () => closed);
      await new Promise((resolve) => setTimeout(resolve));
      const asked = closed ? undefined : poll?.();
      if (asked === "close") break;
      if (asked === "raise") cf.scope(() => raise(ui, window));
    }
    beforeClosing?.(cf.scope(() => Number(objc.send(window, "-[NSWindow windowNumber]"))));
  } finally {
    cf.scope(() => {
      cf.own(delegate.object);
      objc.send(cf.own(window), "-[NSWindow setDelegate:]", NIL);
      if (!closed) objc.send(window, "-[NSWindow close]");
      // An app whose loop no longer turns must not stay in front, or in the Dock.
      ui.become(K.NSApplicationActivationPolicyProhibited);
    });
    delegate.close();
    cf.close();
  }
}

/** Shows `url` in a WKWebView that keeps nothing on disk, until the window is closed. */
export function showWebView(system: NativeSystem, options: WindowOptions & { url: string }): Promise<void> {
  return show(system, options, ({ cf, objc }, frame) => {
    load(system, "WebKit");
    const url = objc.call("+[NSURL URLWithString:]", cf.string(options.url));
    if (url === NIL) throw new Error("The viewer's address is not a URL.");
    const configuration = cf.own(objc.make("WKWebViewConfiguration", "-[NSObject init]"));
    const store = objc.call("+[WKWebsiteDataStore nonPersistentDataStore]");
    objc.send(configuration, "-[WKWebViewConfiguration setWebsiteDataStore:]", store);
    const view = cf.own(objc.make("WKWebView", "-[WKWebView initWithFrame:configuration:]", frame, configuration));
    objc.send(view, "-[WKWebView loadRequest:]", objc.call("+[NSURLRequest requestWithURL:]", url));
    return view;
  });
}

/** Shows `text` in a text view for `ms`. */
export function showText(
  system: NativeSystem,
  options: { title: string; text: string; ms: number },
  beforeClosing?: (windowNumber: number) => void,
): Promise<void> {
  return show(system, { ...options, ...TEST_SIZE }, ({ cf, objc }, frame) => {
    const view = cf.own(objc.make("NSTextView", "-[NSView initWithFrame:]", frame));
    objc.send(view, "-[NSText setString:]", cf.string(options.text));
    return view;
  }, beforeClosing);
}
