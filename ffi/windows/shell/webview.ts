import { rmSync } from "node:fs";
import { UserError } from "../../../core/base/errors.ts";
import type { WebView } from "../../../core/ports/platform.ts";
import { protectFolder } from "../folder.ts";
import { findEdge, runEdge } from "./edge.ts";
import { findWebView2, runWebView2 } from "./webview2.ts";

/** A browser's helpers hold files of its profile open for a moment after it has ended. */
const REMOVAL = { recursive: true, force: true, maxRetries: 10, retryDelay: 100 };

/** Runs `show` with a profile folder that is made for it and removed after it. */
async function withProfile(show: (profile: string) => void | Promise<void>): Promise<void> {
  const profile = Deno.makeTempDirSync({ prefix: "daybook-viewer-" });
  try {
    protectFolder(profile);
    await show(profile);
  } finally {
    try {
      rmSync(profile, REMOVAL);
    } catch {
      // The page was shown InPrivate, so what is left holds none of it; and a failure here would show it again.
    }
  }
}

/** WebView2 if it is installed and starts, and otherwise an Edge app window. */
export function openWebView(): WebView {
  return {
    async run(options) {
      const runtime = findWebView2();
      const edge = findEdge();
      try {
        if (runtime) return await withProfile((profile) => runWebView2(runtime, profile, options));
      } catch (error) {
        if (!edge) throw error;
      }
      if (!edge) throw new UserError("Neither the WebView2 runtime nor Microsoft Edge is installed.");
      await withProfile((profile) => runEdge(edge, profile, options));
    },
  };
}
