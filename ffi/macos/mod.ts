import type { Platform } from "../../core/ports/platform.ts";
import { nativeSystem } from "./native/system.ts";
import { createPlatform } from "./platform.ts";

/** macOS, on arm64 and x64. It has been run only against the fakes in tests/macos, never on a Mac. */
export const platform: Platform = createPlatform(nativeSystem);
