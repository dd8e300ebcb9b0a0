/** The user's own projects. */

import { foldForSearch } from "../../base/fold.ts";
import type { App } from "../../model.ts";
import { isWithin } from "../../privacy/rules/address.ts";
import { PROJECT_RULE_KINDS, type ProjectRule } from "../../settings/schema.ts";
import { partsOf } from "./folders.ts";

/** A window as the rules see it. */
export interface Subject {
  app: App;
  title: string;
  url: string | null;
  site?: string;
  path?: string[];
  /** The project that it would have without the rules. */
  inferred?: string;
}

type Test = (subject: Subject) => boolean;

/** A site may go on with a port or a path, as in localhost:3000 and github.com/acme. */
function siteTest(value: string): Test {
  const [, domain = "", port, path] = /^(\[.*\]|[^/:]*)(?::(\d+))?(\/.*)?$/.exec(value) ?? [];
  return ({ site, url }) => {
    if (!site || !isWithin(site, domain.replace(/^www\./, ""))) return false;
    if (!port && !path) return true;
    const address = URL.parse(url!.includes("://") ? url! : `https://${url}`);
    return (!port || address?.port === port) && (!path || `${address?.pathname}/`.toLowerCase().startsWith(`${path}/`));
  };
}

/** An editor's title often has only the name of its folder. */
function pathTest(value: string): Test {
  const folder = partsOf(value);
  return ({ path, site, inferred = "" }) =>
    path
      ? folder.every((part, at) => part === foldForSearch(path[at] ?? ""))
      : !site && foldForSearch(inferred) === folder.at(-1);
}

const TESTS: Record<ProjectRule["kind"], (value: string) => Test> = {
  title: (value) => ({ title }) => foldForSearch(title).includes(value),
  path: pathTest,
  site: siteTest,
  project: (value) => ({ inferred = "" }) => foldForSearch(inferred) === value,
  app: (value) => ({ app }) => foldForSearch(app.id) === value || foldForSearch(app.name) === value,
};

/** Makes a function that gives the user's project for a window. Of several rules that fit, the narrowest wins. */
export function ownProjects(rules: ProjectRule[]): (subject: Subject) => string | undefined {
  const rank = ({ kind }: ProjectRule): number => PROJECT_RULE_KINDS.indexOf(kind);
  const tests = rules.toSorted((a, b) => rank(a) - rank(b) || b.value.length - a.value.length)
    .map(({ name, kind, value }) => ({ name, fits: TESTS[kind](foldForSearch(value)) }));
  return (subject) => tests.find(({ fits }) => fits(subject))?.name;
}
