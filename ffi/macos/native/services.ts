import { Ax } from "./ax.ts";
import { type Cf, withCf } from "./core_foundation.ts";
import { Objc } from "./objc.ts";
import type { NativeSystem } from "./system.ts";
import { WindowServer } from "./window_server.ts";

/** The libraries that observing needs. All may be used off the main thread. */
export interface Services {
  system: NativeSystem;
  cf: Cf;
  ax: Ax;
  objc: Objc;
  server: WindowServer;
}

export function openServices(system: NativeSystem, cf: Cf): Services {
  return { system, cf, ax: new Ax(system, cf), objc: new Objc(system), server: new WindowServer(system, cf) };
}

/** Runs `work` in one scope, with services of its own. */
export function withServices<T>(system: NativeSystem, work: (services: Services) => T): T {
  return withCf(system, (cf) => work(openServices(system, cf)));
}
