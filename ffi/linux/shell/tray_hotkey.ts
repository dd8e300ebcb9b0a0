/** Ctrl+Super+H on X11. The server tells us of this one combination and of no other key. */

/** The Xlib symbols in use. */
export const XLIB = {
  XOpenDisplay: { parameters: ["pointer"], result: "pointer" },
  XSetErrorHandler: { parameters: ["function"], result: "function" },
  XDefaultRootWindow: { parameters: ["pointer"], result: "usize" },
  XKeysymToKeycode: { parameters: ["pointer", "usize"], result: "u8" },
  XGrabKey: { parameters: ["pointer", "i32", "u32", "usize", "i32", "i32", "i32"], result: "i32" },
  XNextEvent: { parameters: ["pointer", "buffer"], result: "i32", nonblocking: true },
} as const satisfies Deno.ForeignLibraryInterface;

/** Values from X.h and keysymdef.h. */
export const X = {
  XK_h: 0x68,
  LockMask: 2,
  ControlMask: 4,
  Mod2Mask: 16,
  Mod4Mask: 64,
  GrabModeAsync: 1,
  KeyPress: 2,
} as const;

/** An XEvent is 24 longs, and starts with its type. */
const EVENT_INTS = 48;

/** Calls `pressed` at each press from now on; never on Wayland, where only the compositor can bind a key. */
export async function onHotkey(pressed: () => void): Promise<void> {
  if (Deno.env.get("WAYLAND_DISPLAY") || !Deno.env.get("DISPLAY")) return;
  const xlib = Deno.dlopen("libX11.so.6", XLIB).symbols;
  const display = xlib.XOpenDisplay(null);
  if (!display) return;
  // Xlib's own handler would end the process if another program has the combination already.
  xlib.XSetErrorHandler(
    Deno.UnsafeCallback.threadSafe({ parameters: ["pointer", "pointer"], result: "i32" }, () => 0).pointer,
  );
  // Key code 0 would mean any key.
  const key = xlib.XKeysymToKeycode(display, BigInt(X.XK_h));
  for (const locks of key ? [0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask] : []) {
    const modifiers = X.ControlMask | X.Mod4Mask | locks;
    xlib.XGrabKey(display, key, modifiers, xlib.XDefaultRootWindow(display), 0, X.GrabModeAsync, X.GrabModeAsync);
  }
  for (const event = new Int32Array(EVENT_INTS);;) {
    await xlib.XNextEvent(display, event);
    if (event[0] === X.KeyPress) pressed();
  }
}
