/** The viewer's routes while it shows another computer, or all of them. Every id then names its device. */

import * as z from "zod";
import { check } from "../base/check.ts";
import { UserError } from "../base/errors.ts";
import type { Context } from "../context.ts";
import { isAll, qualifiedId } from "../devices/ids.ts";
import { onDevice } from "../devices/merge.ts";
import { listingAcross, showOn } from "../operations/devices/history.ts";
import { ask, choose, chooseOne, gather } from "../operations/devices/reach.ts";
import { type InputOf, isServed, locate, type Served } from "../operations/devices/table.ts";
import { activityAcross, appsAcross, recapAcross, reportAcross, timeAcross } from "../operations/devices/totals.ts";
import { overview, overviewOf, timesheetOf } from "../operations/history/overview.ts";
import { worded } from "./erase.ts";
import { EVER, type Operations } from "./routes.ts";

type Input<Name extends keyof Operations> = Parameters<Operations[Name]>[1];
type Output<Name extends keyof Operations> = Awaited<ReturnType<Operations[Name]>>;
type Routes = {
  [Name in keyof Operations]?: (context: Context, device: string, input: Input<Name>) => Promise<Output<Name>>;
};

/** These are about the viewer's own computer, whichever it shows. */
export const ALWAYS_LOCAL = ["openAddress", "screenshotPresets"];

/** Asks the device that the input's id names, if it has one, and otherwise the one that is shown. */
async function askOwner<Name extends Served>(
  context: Context,
  shown: string,
  name: Name,
  input: InputOf<Name> & { id?: number },
) {
  const { device = shown, id } = input.id === undefined ? { id: undefined } : locate(input.id, shown);
  const target = chooseOne(context, device);
  return { device: target.name, answer: await ask(context, target, name, { ...input, id }) };
}

const ROUTES: Routes = {
  search: (context, device, input) => listingAcross(context, device, "search", input)(),
  query: (context, device, input) => listingAcross(context, device, "query", input)(input.maxChars),
  timeline: (context, device, input) => listingAcross(context, device, "timeline", input)(input.maxChars),
  recap: recapAcross,
  report: async (context, device, input) => (await reportAcross(context, device, input))(input.limit),

  show(context, shown, input) {
    const { device = shown, id } = locate(input.id, shown);
    return showOn(context, device, { ...input, id });
  },

  async visits(context, device, { before, ...input }) {
    // One computer's gap is no gap in the day, so among several computers none is listed.
    if (isAll(device)) return { ...await listingAcross(context, device, "timeline", input)(), gaps: [] };
    const target = chooseOne(context, device);
    const page = await ask(context, target, "visits", { ...input, before });
    return { ...page, visits: page.visits.map((visit) => onDevice(target.name, visit)) };
  },

  async visitEvents(context, shown, input) {
    const { device, answer } = await askOwner(context, shown, "visitEvents", input);
    return { ...answer, events: answer.events.map((hit) => onDevice(device, hit)) };
  },

  async previews(context, shown, { visits }) {
    const byDevice = Map.groupBy(check(z.array(z.string()), visits).map((id) => locate(id, shown)), (at) => at.device);
    const { answers } = await gather(
      choose(context, shown).filter(({ name }) => byDevice.has(name)),
      (target) => ask(context, target, "previews", { visits: byDevice.get(target.name)!.map(({ id }) => id) }),
    );
    return Object.fromEntries(
      answers.flatMap(({ device, answer }) =>
        Object.entries(answer).map(([id, previews]) => [qualifiedId(device, Number(id)), previews])
      ),
    );
  },

  apps: (context, device, input) =>
    isAll(device) ? appsAcross(context, device, input) : ask(context, chooseOne(context, device), "apps", input),

  activity: (context, device, input) =>
    isAll(device)
      ? activityAcross(context, device, input)
      : ask(context, chooseOne(context, device), "activity", input),

  async usedApps(context, device) {
    const { answers } = await gather(
      choose(context, device),
      (target) => ask(context, target, "apps", { since: EVER }),
    );
    const apps = answers.flatMap(({ answer }) => answer.apps);
    return { apps: [...new Map(apps.map((app) => [app.id, app])).values()] };
  },

  async overview(context, device, input) {
    const { bars, ...range } = check(overview.input, input);
    return overviewOf(await timeAcross(context, device, { ...range, usual: "today" }), bars);
  },

  async timesheet(context, device, range) {
    return timesheetOf((await reportAcross(context, device, { ...range, by: "day,project" }))());
  },

  async previewErase(context, shown, input) {
    const { answer: { plan, asOf } } = await askOwner(context, shown, "previewErase", input);
    return { plan: worded(plan), asOf };
  },

  erase: async (context, shown, input) => worded((await askOwner(context, shown, "erase", input)).answer),
};

/** Runs the route `name` on what `device` stands for. What no other computer can be asked is refused, never done here. */
export async function routeOnDevice(context: Context, device: string, name: string, input: unknown): Promise<unknown> {
  const route = ROUTES[name as keyof Routes];
  if (route) return await route(context, device, input as never);
  if (isServed(name)) return await ask(context, chooseOne(context, device), name, input);
  throw new UserError("That can be done only for this computer.");
}
