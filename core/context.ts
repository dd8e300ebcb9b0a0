import type { Keys } from "./keys/mod.ts";
import type { Platform } from "./ports/platform.ts";
import type { Store, Upgrading } from "./store/mod.ts";

/** What an operation runs against. */
export interface Context {
  /** The data folder. It may not exist yet. */
  home: string;
  now(): number;
  /** The milliseconds since the machine started, sleep included. Setting the clock does not change it. */
  uptime(): number;
  /** Opened at first use, and then kept. */
  store(): Promise<Store>;
  keys(): Promise<Keys>;
  platform(): Promise<Platform>;
  /** What an agent's grant limits it to. Every read applies it: nothing outside shows, not even in a count. */
  view?: { since?: number; apps?: string[] };
  /** Who is asking, if not the user, and the other devices that its grant names. */
  agent?: { client: string; devices: string[] };
}

export interface ContextOptions
  extends Pick<Context, "home" | "platform">, Partial<Pick<Context, "now" | "uptime" | "keys">> {
  /** How long to wait for the user to unlock the keyring. Without it they are not asked. */
  promptMs?: number;
  onUpgrade?: Upgrading["onUpgrade"];
}

/** A context on the data folder `home`, with a way to close what it opened. */
export function createContext(options: ContextOptions): Context & { close(): Promise<void> } {
  let opening: Promise<Store> | undefined;
  let found: Promise<Keys> | undefined;
  const findKeys = async (): Promise<Keys> =>
    (await import("./keys/mod.ts")).openKeys(options.home, await options.platform(), options.promptMs);
  const keys = options.keys ?? (() => found ??= findKeys());
  const open = async (): Promise<Store> => {
    try {
      return (await import("./store/mod.ts")).openStore(options.home, {
        keys: await keys(),
        onUpgrade: options.onUpgrade,
      });
    } catch (error) {
      opening = undefined;
      throw error;
    }
  };
  return {
    now: Date.now,
    uptime: () => Deno.osUptime() * 1000,
    ...options,
    keys,
    store: () => opening ??= open(),
    async close(): Promise<void> {
      (await opening)?.close();
      opening = undefined;
    },
  };
}
