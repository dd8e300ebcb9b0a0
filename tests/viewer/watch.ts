/**
 * `deno task watch [OPTIONS OF open]` shows the viewer on a sample history, and builds and shows it again after each
 * change. The sample is in dist/, so the user's own history is never touched.
 */

import { rm } from "node:fs/promises";
import { installPath, selfCommand } from "../../core/base/install.ts";
import { createContext } from "../../core/context.ts";
import { addVisits } from "./history.ts";
import { historyPath } from "../../core/store/mod.ts";
import { loadPlatform } from "../../ffi/mod.ts";

const HOME = installPath("dist/watch");
const SAMPLE = [
  { ago: 55, minutes: 15, app: "Editor", title: "release-notes.md", typed: "Invoices now round each line." },
  { ago: 40, minutes: 5, app: "Terminal", title: "invoices", screens: ["connection refused on port 5432"] },
  { ago: 35, minutes: 10, gap: "paused" },
  { ago: 25, minutes: 20, app: "Firefox", title: "Handbook", url: "https://example.com/", selected: "port 5433" },
];

async function daybook(...words) {
  const [program, ...args] = selfCommand("cli", ...words);
  await new Deno.Command(program, { args, env: { DAYBOOK_HOME: HOME } }).spawn().status;
}

await daybook("stop", "--viewer");
// The rest of the folder stays, so that the sample keeps its key.
await rm(historyPath(HOME), { force: true });
const context = createContext({ home: HOME, platform: loadPlatform });
await addVisits({ context }, SAMPLE);
await context.close();
await daybook("open", ...Deno.args);
