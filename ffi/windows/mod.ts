import type { Platform } from "../../core/ports/platform.ts";

/** Windows 10 and 11. */
export const platform: Platform = {
  prepare: async () => (await import("./shell/console.ts")).hideConsole(),
  openObserver: async () => (await import("./accessibility/observer.ts")).openObserver(),
  loadPipe: async () => (await import("./pipe.ts")).openNamedPipe,
  openTray: async () => (await import("./shell/tray.ts")).openTray(),
  openWebView: async () => (await import("./shell/webview.ts")).openWebView(),
  openCamera: async () => (await import("./camera.ts")).openCamera(),
  openKeyStore: async (folder) => (await import("./dpapi.ts")).openDpapi(folder),
  enableAccessibility: () => Promise.resolve("Windows needs no permission for this; there is nothing to turn on."),
  diagnose: async (options) => (await import("./diagnose.ts")).diagnose(options),
  showTestWindow: async (options) => (await import("./shell/test_window.ts")).showTestWindow(options),
  autostartEnabled: async () => (await import("./shell/autostart.ts")).autostartEnabled(),
  setAutostart: async (argv) => (await import("./shell/autostart.ts")).setAutostart(argv),
  openExternal: async (target) => (await import("./shell/open_external.ts")).openExternal(target),
};
