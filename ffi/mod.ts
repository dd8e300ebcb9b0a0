import type { Platform } from "../core/ports/platform.ts";

/** The adapters for the system that this is running on. */
export async function loadPlatform(): Promise<Platform> {
  if (Deno.build.os === "windows") return (await import("./windows/mod.ts")).platform;
  if (Deno.build.os === "darwin") return (await import("./macos/mod.ts")).platform;
  return (await import("./linux/mod.ts")).platform;
}
