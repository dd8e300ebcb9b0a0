/** The user's own projects. They are rules in the settings, which apply whenever history is read. */

import * as z from "zod";
import { UserError } from "../base/errors.ts";
import { foldForSearch } from "../base/fold.ts";
import { MAX_NAME_BYTES } from "../model.ts";
import { parseDomain } from "../privacy/rules/address.ts";
import { readSettings, updateSettings } from "../settings/file.ts";
import { PROJECT_RULE_KINDS, type ProjectRule, projectRuleSchema } from "../settings/schema.ts";
import { appsCalled, readScope } from "../history/scope.ts";
import type { Context } from "../context.ts";
import { operation } from "./operation.ts";

export interface ProjectsAnswer {
  projects: { name: string; rules: Omit<ProjectRule, "name">[] }[];
}

const values = z.union([z.string(), z.array(z.string())]).default([]).transform((typed) => [typed].flat())
  .pipe(z.array(z.string().trim().min(1).max(MAX_NAME_BYTES)));
const input = z.strictObject({
  name: projectRuleSchema.shape.name,
  title: values,
  path: values,
  site: values,
  project: values,
  app: values,
});

const same = (a: string, b: string): boolean => foldForSearch(a) === foldForSearch(b);
const sameTest = (a: ProjectRule, b: ProjectRule): boolean => a.kind === b.kind && same(a.value, b.value);

/** A site keeps its port and its path, which tell one project from another on localhost or a forge. */
function siteAsStored(typed: string): string {
  const [, port = "", path = ""] = /^(?:[a-z]+:\/\/)?(?:\[.*\]|[^/:?#]*)(:\d+)?([^?#]*)/i.exec(typed) ?? [];
  return parseDomain(typed) + port.replace(/^:(?:80|443)$/, "") + path.replace(/\/\*?$/, "");
}

function pathAsStored(typed: string): string {
  if (/^(?:~|[/\\]|[a-z]:)/i.test(typed)) return typed.replace(/(?<=.)[/\\]$/, "");
  throw new UserError(`"${typed}" is not a whole path. Give one such as ~/src/shop.`);
}

/** Part of an app's name will do, as it does in a filter. The rule then has the ids of the apps that were meant. */
function appsAsStored(context: Context, typed: string): Promise<string[]> {
  return readScope(
    context,
    { span: (now) => ({ since: now, until: now }), app: typed },
    ({ reader, apps }) => apps?.size && !appsCalled(reader, [typed]).size ? [...apps] : [typed],
  );
}

async function rulesOf(context: Context, asked: z.output<typeof input>): Promise<ProjectRule[]> {
  const stored = {
    ...asked,
    site: asked.site.map(siteAsStored),
    path: asked.path.map(pathAsStored),
    app: (await Promise.all(asked.app.map((app) => appsAsStored(context, app)))).flat(),
  };
  return PROJECT_RULE_KINDS.flatMap((kind) => stored[kind].map((value) => ({ name: asked.name, kind, value })));
}

function answerOf(rules: ProjectRule[] = []): ProjectsAnswer {
  const groups = [...Map.groupBy(rules, ({ name }) => foldForSearch(name)).values()];
  return {
    projects: groups.map((own) => ({ name: own[0]!.name, rules: own.map(({ kind, value }) => ({ kind, value })) })),
  };
}

export const listProjects = operation(z.strictObject({}), ({ home }) => answerOf(readSettings(home).projects));

/** Adds rules to a project. A rule that another project had moves to this one. */
export const addProject = operation(input, async (context, asked) => {
  const added = await rulesOf(context, asked);
  if (!added.length) throw new UserError("Say what belongs to it, with --title, --site, --app, --path or --project.");
  return updateSettings(context.home, (settings) => {
    const rules = [...settings.projects ?? [], ...added];
    settings.projects = rules.filter((rule, at) => rules.findLastIndex((other) => sameTest(rule, other)) === at);
    return answerOf(settings.projects);
  });
});

/** Removes the rules that are named from a project, or else all of them. No history is touched. */
export const removeProject = operation(input, async (context, asked) => {
  const named = await rulesOf(context, asked);
  const goes = (rule: ProjectRule): boolean =>
    same(rule.name, asked.name) && (!named.length || named.some((other) => sameTest(rule, other)));
  return updateSettings(context.home, (settings) => {
    if (!settings.projects?.some(goes)) {
      throw new UserError(
        `You have no ${named.length ? "such rule for" : "project called"} "${asked.name}". \`daybook projects list\` ` +
          "shows yours. To be rid of an inferred one, run `daybook projects add Other --project NAME`.",
      );
    }
    settings.projects = settings.projects.filter((rule) => !goes(rule));
    return answerOf(settings.projects);
  });
});
