/** The operations that one computer can ask of another. Each is loaded when it is first run. */

import type * as z from "zod";
import { UserError } from "../../base/errors.ts";
import type { Context } from "../../context.ts";
import { isAll, readQualifiedId } from "../../devices/ids.ts";
import type { Operation } from "../operation.ts";

const marks = () => import("../history/marks.ts");
const visits = () => import("../history/visits.ts");
const usage = () => import("../history/usage.ts");
const switches = () => import("../recorder/switches.ts");
const rules = () => import("../rules.ts");
const recordedApps = () => import("../recorded_apps.ts");
const options = () => import("../options.ts");
const erasing = () => import("../erase/erase.ts");

/** All that `devices serve --read-only` answers. */
const READS = {
  status: async () => (await import("../recorder/status.ts")).status,
  stamps: async () => (await import("../recorder/stamps.ts")).stamps,
  query: async () => (await import("../history/similar.ts")).queryOrSimilar,
  find: async () => (await import("../history/find.ts")).find,
  timeline: async () => (await import("../history/timeline.ts")).timeline,
  show: async () => (await import("../history/show.ts")).show,
  deviceTime: async () => (await import("./time_spent.ts")).deviceTime,
  deviceRecap: async () => (await import("./time_spent.ts")).deviceRecap,
  search: async () => (await marks()).search,
  visitEvents: async () => (await marks()).visitEvents,
  visits: async () => (await visits()).visits,
  previews: async () => (await visits()).previews,
  apps: async () => (await usage()).apps,
  activity: async () => (await usage()).activity,
};

/** Reading the rules and settings counts as control: they name what the user hides, and may hold a command's key. */
const CONTROLS = {
  enable: async () => (await switches()).enable,
  disable: async () => (await switches()).disable,
  pause: async () => (await switches()).pause,
  resume: async () => (await switches()).resume,
  listRules: async () => (await rules()).listRules,
  setRuleMode: async () => (await rules()).setRuleMode,
  undoRules: async () => (await rules()).undoRules,
  addRule: async () => (await rules()).addRule,
  removeRule: async () => (await rules()).removeRule,
  rulePresets: async () => (await rules()).rulePresets,
  addPreset: async () => (await rules()).addPreset,
  removePreset: async () => (await rules()).removePreset,
  appIds: async () => (await rules()).appIds,
  captureApps: async () => (await recordedApps()).captureApps,
  setAppRecorded: async () => (await recordedApps()).setAppRecorded,
  setAppOcr: async () => (await import("../ocr.ts")).setAppOcr,
  getOptions: async () => (await options()).getOptions,
  setOption: async () => (await options()).setOption,
  previewErase: async () => (await erasing()).previewErase,
  erase: async () => (await erasing()).erase,
};

const SERVED = { ...READS, ...CONTROLS };

export type Served = keyof typeof SERVED;
type OperationOf<Name extends Served> = Awaited<ReturnType<typeof SERVED[Name]>>;
export type InputOf<Name extends Served> = Parameters<OperationOf<Name>>[1];
export type AnswerOf<Name extends Served> = Awaited<ReturnType<OperationOf<Name>>>;

export const isServed = (name: string): name is Served => Object.hasOwn(SERVED, name);
export const isRead = (name: string): boolean => Object.hasOwn(READS, name);

export function load(name: Served): Promise<Operation<z.ZodType, unknown>> {
  return SERVED[name]() as Promise<Operation<z.ZodType, unknown>>;
}

/** Runs an operation on this computer for an asker who may merge its pages with others', and so needs their cursors. */
export async function runServed(context: Context, name: Served, input: unknown): Promise<unknown> {
  const answer = await (await load(name))(context, input) ?? null;
  const { events, visits } = Object(answer);
  const items = events ?? visits;
  if (!Array.isArray(items)) return answer;
  return { ...answer, cursors: (await import("../../history/paging/mod.ts")).cursorsAround(items) };
}

/** The device and the number that `id` means. An id such as "laptop:812" names its own device. */
export function locate(id: number | string, device?: string): { device?: string; id: number } {
  if (typeof id === "number") {
    if (!isAll(device)) return { device, id };
    throw new UserError(`Every device has its own ${id}. Give the id with its device, such as local:${id}.`);
  }
  const found = readQualifiedId(id);
  if (!found) throw new UserError("id: it is a number, or a device and a number, such as laptop:812.");
  if (device === undefined || isAll(device) || device.trim().toLowerCase() === found.device) return found;
  throw new UserError(`That id is from ${found.device}, which is not the device that was named.`);
}
