/** What the viewer can ask. Each name is a route under `/api/`, and the page calls it with these types. */

import * as z from "zod";
import { agentLog, grant, listClients, revoke } from "../agents/operations.ts";
import type { Context } from "../context.ts";
import { listDigests, revealDigest } from "../digests/list.ts";
import { deleteDigest } from "../digests/removal.ts";
import { query } from "../history/query.ts";
import { show } from "../history/show.ts";
import { timeline } from "../history/timeline.ts";
import { activity, apps } from "../history/usage.ts";
import { operation } from "../operation.ts";
import { addPreset, addRule, listRules, removeRule, rulePresets, setRuleMode } from "../privacy/rule_operations.ts";
import { autostart, desktopSetup, doctor, enableAccessibility } from "../runtime/desktop.ts";
import { launch } from "../runtime/launch.ts";
import { status } from "../runtime/status.ts";
import { disable, enable, pause, resume } from "../runtime/switches.ts";
import { screenshotResponse } from "../screenshots/screenshot.ts";
import { getOptions, setOption } from "../settings/options.ts";
import { SCREENSHOT_PRESETS } from "../settings/schema.ts";
import { spawnDetached } from "../install.ts";
import { captureApps, setAppRecorded } from "./capture.ts";
import { erase, previewErase } from "./erase.ts";
import { search, visitEvents } from "./marks.ts";
import { previews, visits } from "./visits.ts";

const NO_INPUT = z.strictObject({});

/** Operations that change nothing: a POST of JSON, or a GET if every input is a string. */
export const READS = {
  status,
  query,
  show,
  timeline,
  visits,
  search,
  visitEvents,
  previews,
  apps,
  activity,
  listRules,
  rulePresets,
  captureApps,
  getOptions,
  doctor,
  listDigests,
  listClients,
  agentLog,
  screenshotPresets: operation(NO_INPUT, () => SCREENSHOT_PRESETS),
};

/** Operations that may change something: only a POST of JSON. */
export const WRITES = {
  enable,
  disable,
  pause,
  resume,
  launch,
  enableAccessibility,
  autostart,
  desktopSetup,
  erase,
  previewErase,
  addRule,
  removeRule,
  setRuleMode,
  addPreset,
  setAppRecorded,
  setOption,
  deleteDigest,
  revealDigest,
  // In a process of its own, the run outlives the viewer. `status` tells how it went.
  runDigests: operation(NO_INPUT, ({ home }) => spawnDetached(home, ["digests", "run"]).status),
  grant,
  revoke,
  showDataFolder: operation(NO_INPUT, async (context) => (await context.platform()).openExternal(context.home)),
};

export type Operations = typeof READS & typeof WRITES;

/** GET routes whose answer is not JSON, by their path under `/api/`, such as "files/:id". */
export const FILE_ROUTES: Record<string, (context: Context, parameters: Record<string, string>) => Promise<Response>> =
  {
    "screenshots/:visitId": screenshotResponse,
  };
