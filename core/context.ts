import type { Platform } from "./ports/platform.ts";
import type { Store } from "./store/mod.ts";

/** What an operation runs against. */
export interface Context {
  /** The data folder. It may not exist yet. */
  home: string;
  now(): number;
  /** The milliseconds since the machine started, sleep included. Setting the clock does not change it. */
  uptime(): number;
  /** Opened at first use, and then kept. */
  store(): Promise<Store>;
  platform(): Promise<Platform>;
  /** What an agent's grant limits it to. Every read applies it: nothing outside shows, not even in a count. */
  view?: { since?: number; apps?: string[] };
}

export type ContextOptions = Pick<Context, "home" | "platform"> & Partial<Pick<Context, "now" | "uptime">>;

/** A context on the data folder `home`, with a way to close what it opened. */
export function createContext(options: ContextOptions): Context & { close(): Promise<void> } {
  let opening: Promise<Store> | undefined;
  const open = async (): Promise<Store> => {
    try {
      return (await import("./store/mod.ts")).openStore(options.home);
    } catch (error) {
      opening = undefined;
      throw error;
    }
  };
  return {
    now: Date.now,
    uptime: () => Deno.osUptime() * 1000,
    ...options,
    store: () => opening ??= open(),
    async close(): Promise<void> {
      (await opening)?.close();
      opening = undefined;
    },
  };
}
