import type { WebView } from "../../../core/ports/platform.ts";

export type ViewOptions = Parameters<WebView["run"]>[0];

/** How often a viewer's window asks core whether it is to be raised or closed. */
export const POLL_MS = 250;
