import { UserError } from "../../core/base/errors.ts";
import type { Platform } from "../../core/ports/platform.ts";
import { load } from "./native/symbols.ts";
import type { NativeSystem } from "./native/system.ts";

/** The adapters, on a real or a fake Mac. */
export function createPlatform(system: NativeSystem): Platform {
  return {
    async prepare() {
      const { checkLibraries } = await import("./diagnose.ts");
      const { ok, detail, remedy } = checkLibraries(system, ["CoreFoundation", "ApplicationServices", "CoreGraphics"]);
      if (!ok) throw new UserError(`${detail} ${remedy}`);
      (await import("./camera.ts")).removeCaptureFolder();
    },
    openObserver: async () => new (await import("./accessibility/observer.ts")).MacObserver(system),
    loadPipe: async () => (await import("../shared/fifo.ts")).openFifo,
    openTray: async () => new (await import("./shell/tray.ts")).MacTray(system),
    async openWebView() {
      const { showWebView } = await import("./shell/window.ts");
      return { run: (options) => showWebView(system, options) };
    },
    async openCamera() {
      const { removeCaptureFolder, MacCamera } = await import("./camera.ts");
      removeCaptureFolder();
      return new MacCamera(system);
    },
    openKeyStore: async () => (await import("./keychain.ts")).openKeychain(system),
    enableScreenshots() {
      load(system, "CoreGraphics").CGRequestScreenCaptureAccess();
      return Promise.resolve();
    },
    enableAccessibility: async () => (await import("./accessibility/permission.ts")).requestAccessibility(system),
    accessibilityEnabled: async () => (await import("./accessibility/permission.ts")).hasAccessibility(system),
    disableAccessibility: async () => (await import("./accessibility/permission.ts")).howToWithdraw(),
    async diagnose({ thorough }) {
      const { diagnose } = await import("./diagnose.ts");
      if (!thorough) return diagnose(system);
      const { selfTest, traced } = await import("./self_test.ts");
      const watched = traced(system, console.error);
      return [...diagnose(watched), ...await selfTest(watched, console.error)];
    },
    showTestWindow: async (options) => (await import("./shell/window.ts")).showText(system, options),
    autostartEnabled: async () => (await import("./shell/autostart.ts")).autostartEnabled(),
    setAutostart: async (argv) => (await import("./shell/autostart.ts")).setAutostart(system, argv),
    openExternal: async (target) => (await import("./shell/open_external.ts")).openExternal(system, target),
  };
}
