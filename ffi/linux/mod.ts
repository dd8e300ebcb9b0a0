import type { Platform } from "../../core/ports/platform.ts";
import { childrenCpuMs } from "./native/children_time.ts";
import { inDesktop } from "./setup/in_desktop.ts";
import { releaseMemory } from "./native/release_memory.ts";

const hasDbus = async (): Promise<boolean> => (await import("./native/libraries.ts")).loads("libdbus-1.so.3");

/** Linux, under X11 or Wayland. */
export const platform: Platform = {
  inDesktop,
  prepare: async () => (await import("./setup/prepare.ts")).prepare(),
  replaceProcess: async (argv) => (await import("./native/replace_process.ts")).replaceProcess(argv),
  releaseMemory,
  childrenCpuMs,
  offerTesseract: async () => (await import("./setup/prepare.ts")).offerTesseract(),
  openObserver: async () => (await import("./observer/observer.ts")).openObserver(),
  loadPipe: async () => (await import("../shared/fifo.ts")).openFifo,
  openTray: async () => (await import("./shell/tray.ts")).openTray(),
  openWebView: async () => (await import("./shell/webview.ts")).openWebView(),
  openCamera: async () => (await import("./camera/camera.ts")).openCamera(),
  async openKeyStore(folder) {
    // History can be read on a machine that has no D-Bus at all.
    if (!await hasDbus()) return undefined;
    return new (await import("./secret_service.ts")).SecretService(folder);
  },
  enableAccessibility: async () => (await import("./accessibility/switch.ts")).enableAccessibility(),
  accessibilityEnabled: async () =>
    await hasDbus() ? (await import("./accessibility/switch.ts")).accessibilityEnabled() : undefined,
  disableAccessibility: async () => (await import("./accessibility/switch.ts")).disableAccessibility(),
  diagnose: async (options) => (await import("./setup/diagnose.ts")).diagnose(options),
  showTestWindow: async (options) => (await import("./shell/self_test_window.ts")).showTestWindow(options),
  autostartEnabled: async () => (await import("./shell/autostart.ts")).autostartEnabled(),
  setAutostart: async (argv) => (await import("./shell/autostart.ts")).setAutostart(argv),
  setUpDesktop: async (change) => (await import("./setup/desktop/mod.ts")).setUpDesktop(change),
  desktopParts: async () => (await import("./setup/desktop/mod.ts")).desktopParts(),
  appIcon: async (id) => (await import("./shell/app_icon.ts")).appIcon(id),
  openExternal: async (target) => (await import("./shell/open_external.ts")).openExternal(target),
};
