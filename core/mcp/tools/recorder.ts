/** The tools about the recorder and the desktop. None of them names anything that the user has excluded. */

import * as z from "zod";
import { NotGranted } from "../../base/errors.ts";
import { renderStatuses } from "../../operations/text/devices.ts";
import { cut, withShortNames } from "../../history/paging/mod.ts";
import { localIso } from "../../base/time/mod.ts";
import { counted } from "../../base/wording.ts";
import type { Status } from "../../app/answers.ts";
import { now } from "../../operations/recorder/desktop.ts";
import { renderNow } from "../../operations/text/desktop.ts";
import { status } from "../../operations/recorder/status.ts";
import { pause, resume } from "../../operations/recorder/switches.ts";
import { summarise } from "../../app/wording.ts";
import { readSettings } from "../../settings/file.ts";
import { flatten, getOptions } from "../../operations/options.ts";
import { deviceInput, tool } from "../tool.ts";

const NO_INPUT = z.strictObject({});
const NAME_CHARS = 300;

/** Leaves out `front`, which tells whether the user is away or in an excluded window. */
function stateLine({ state, pausedUntil, problem, problems }: Status): string {
  const trouble = problem ? " There is a problem; `daybook status` tells the user what it is." : "";
  return `state: ${state}. ${summarise({ state, pausedUntil, problems })}.${trouble}`;
}

export const getStatus = tool({
  description: "Whether daybook is recording, the user's local time, and what this client has been granted.",
  input: z.strictObject({ device: deviceInput }),
  async run(context, { device }, { client, scopes, devices = [] }) {
    if (device !== undefined) {
      const command = `daybook agents grant activity.read --client ${client}`;
      if (!scopes.includes("activity.read")) throw new NotGranted("Asking a device needs activity.read.", command);
      const { statusAcross } = await import("../../operations/devices/history.ts");
      return { text: renderStatuses(await statusAcross(context, device), stateLine) };
    }
    const answer = await status(context, {});
    const last = answer.lastCapture && Date.parse(answer.lastCapture);
    const { since = -Infinity, apps } = context.view ?? {};
    const lines = [
      stateLine(answer),
      `local time: ${localIso(context.now())}`,
      ...scopes.includes("activity.read") && !apps && last && last >= since ? [`last capture: ${localIso(last)}`] : [],
      `client: ${client}`,
      ...devices.length ? [`other devices: ${devices.join(", ")}`] : [],
      `scopes: ${
        scopes.join(", ") || "none"
      }. The user adds one with \`daybook agents grant SCOPE --client ${client}\`.`,
    ];
    return { text: lines.join("\n") };
  },
});

export const getDesktopContext = tool({
  description: "What is in front on the user's screen now: app, title, URL, focused control and number of monitors. " +
    "It reads no content and stores nothing.",
  scope: "screen",
  input: NO_INPUT,
  async run(context) {
    const { blockedBy, app, window = {}, ...rest } = await now(context, {});
    const answer = app ? withShortNames({ ...rest, app, window }, NAME_CHARS) : rest;
    const blocked = blockedBy && "a privacy rule or this client's grant. `daybook now` tells the user of a rule";
    return { text: renderNow({ ...answer, blockedBy: blocked }) };
  },
});

export const pauseRecording = tool({
  description: "Pause recording. It cannot shorten a pause that the user began.",
  scope: "recorder.control",
  changes: true,
  input: pause.input.omit({ client: true }).strict(),
  async run(context, input, { client }) {
    return { text: stateLine(await pause(context, { ...input, client })) };
  },
});

export const resumeRecording = tool({
  description: "End a pause that an agent began. It cannot end the user's own pause, or turn recording on.",
  scope: "recorder.control",
  changes: true,
  input: NO_INPUT,
  async run(context, _input, { client }) {
    return { text: stateLine(await resume(context, { client })) };
  },
});

export const getSettings = tool({
  description: "daybook's settings, and how many privacy rules there are. Only the user can change them.",
  scope: "recorder.control",
  input: NO_INPUT,
  async run(context) {
    const { mode, siteMode, list } = readSettings(context.home).rules;
    // A command line may hold a key.
    const { "digests.command": _command, ...options } = flatten(await getOptions(context, {}));
    const lines = Object.entries(options).map(([key, value]) => `${key}: ${cut(JSON.stringify(value), NAME_CHARS)}`);
    const rules = `${counted(list.length, "rule")}, not named here; ${mode} mode for apps, ${siteMode} mode for sites`;
    return { text: [...lines, `rules: ${rules}`].join("\n") };
  },
});
