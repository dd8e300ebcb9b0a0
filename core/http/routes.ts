/** What the viewer can ask. Each name is a route under `/api/`, and the page calls it with these types. */

import * as z from "zod";
import { agentLog, grant, listClients, revoke } from "../operations/agents.ts";
import { clientSettings, install as installAgent } from "../operations/agent_install.ts";
import type { Context } from "../context.ts";
import { deleteDigest, listDigests, revealDigest } from "../operations/digests/list.ts";
import { overview, timesheet } from "../operations/history/overview.ts";
import { report } from "../operations/history/report.ts";
import { addProject, listProjects, removeProject } from "../operations/projects.ts";
import { recap } from "../operations/recap.ts";
import { query } from "../operations/history/query.ts";
import { show } from "../operations/history/show.ts";
import { timeline } from "../operations/history/timeline.ts";
import { activity, apps } from "../operations/history/usage.ts";
import { markKeySaved, restoreKey, showKey } from "../operations/key.ts";
import { operation } from "../operations/operation.ts";
import {
  addPreset,
  addRule,
  listRules,
  removePreset,
  removeRule,
  rulePresets,
  setRuleMode,
  undoRules,
} from "../operations/rules.ts";
import { autostart, desktopSetup, doctor, enableAccessibility } from "../operations/recorder/desktop.ts";
import { launch } from "../operations/recorder/launch.ts";
import { status } from "../operations/recorder/status.ts";
import { disable, enable, pause, resume } from "../operations/recorder/switches.ts";
import { screenshotResponse } from "../operations/screenshot.ts";
import { setAppOcr } from "../operations/ocr.ts";
import { getOptions, setOption } from "../operations/options.ts";
import { SCREENSHOT_PRESETS } from "../settings/schema.ts";
import { spawnDetached } from "../base/install.ts";
import { captureApps, setAppRecorded } from "../operations/recorded_apps.ts";
import { erase, previewErase } from "./erase.ts";
import { importFile, repair } from "./mend.ts";
import { applySetup, listSetup, removeSetup } from "../operations/setup/setup.ts";
import { iconResponse, openAddress } from "./outside.ts";
import { search, visitEvents } from "../operations/history/marks.ts";
import { previews, visits } from "../operations/history/visits.ts";

const NO_INPUT = z.strictObject({});
export const EVER = "1970-01-02";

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
  usedApps: operation(NO_INPUT, async (context) => ({ apps: (await apps(context, { since: EVER })).apps })),
  activity,
  report,
  overview,
  timesheet,
  recap,
  listProjects,
  listRules,
  rulePresets,
  captureApps,
  getOptions,
  doctor,
  listDigests,
  listClients,
  agentLog,
  clientSettings,
  listSetup,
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
  applySetup,
  removeSetup,
  repair,
  importFile,
  erase,
  previewErase,
  addProject,
  removeProject,
  addRule,
  removeRule,
  setRuleMode,
  addPreset,
  removePreset,
  undoRules,
  setAppRecorded,
  setAppOcr,
  setOption,
  showKey,
  markKeySaved,
  restoreKey,
  deleteDigest,
  revealDigest,
  // In a process of its own, the run outlives the viewer. `status` tells how it went.
  runDigests: operation(NO_INPUT, ({ home }) => spawnDetached(home, ["digests", "run"]).status),
  grant,
  revoke,
  installAgent,
  openAddress,
  showDataFolder: operation(NO_INPUT, async (context) => (await context.platform()).openExternal(context.home)),
};

export type Operations = typeof READS & typeof WRITES;

/** GET routes whose answer is not JSON, by their path under `/api/`, such as "files/:id". */
export const FILE_ROUTES: Record<string, (context: Context, parameters: Record<string, string>) => Promise<Response>> =
  {
    "screenshots/:visitId": screenshotResponse,
    "icons/:appId": iconResponse,
  };
