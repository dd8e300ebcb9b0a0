/** What the page knows of the running app, kept fresh by asking the server every few seconds. */

import { batch, computed, signal } from "@preact/signals";
import type { Look } from "../core/http/serve.ts";
import { describe, Disconnected, look } from "./api.ts";
import { go } from "./route.ts";

const VISIBLE_MS = 1500;
const HIDDEN_MS = 30_000;

const latest = signal<Look | undefined>(undefined);
const actions = signal(0);

export const status = computed(() => latest.value?.status);
/** The names of the other computers, and those of them that are shown and do not answer. */
export const devices = computed(() => latest.value?.devices ?? []);
export const unanswered = computed(() => latest.value?.unanswered ?? []);
/** Why the last look failed. */
export const fault = signal<{ message: string; disconnected: boolean } | undefined>(undefined);
/** Changes when something is added to history. */
export const recorded = computed(() => latest.value?.recorded);
/** Changes when history is erased or settings change, here or in another process. Every answer is then asked again. */
export const revision = computed(() => `${latest.value?.revision}/${actions.value}`);

let asked = 0;

async function update(acted = false): Promise<void> {
  const serial = ++asked;
  try {
    const next = await look();
    const before = latest.value;
    batch(() => {
      if (acted) actions.value++;
      if (serial !== asked) return;
      latest.value = next;
      fault.value = undefined;
      if (before && next.wanted && next.wanted.serial !== before.wanted?.serial) go({ page: next.wanted.page });
    });
  } catch (error) {
    fault.value = { message: describe(error), disconnected: error instanceof Disconnected };
  }
}

/** Brings everything on the page up to date, after a change. */
export const refresh = (): Promise<void> => update(true);

/** Starts asking. */
export function watchServer(): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  async function tick(): Promise<void> {
    clearTimeout(timer);
    await update();
    clearTimeout(timer);
    timer = setTimeout(tick, document.hidden ? HIDDEN_MS : VISIBLE_MS);
  }
  addEventListener("focus", tick);
  document.addEventListener("visibilitychange", tick);
  tick();
}
