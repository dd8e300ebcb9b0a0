import { isAbsolute, resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { printable } from "../base/fence.ts";
import { BYTE_ORDER_MARK } from "../base/csv.ts";
import type { Answer } from "../history/answers.ts";
import { recapOn, reporting } from "../operations/devices/pages.ts";
import type { ProjectsAnswer } from "../operations/projects.ts";
import { define, offering, print, type Register, write } from "./command.ts";
import { onAnyDevice } from "./device_option.ts";
import { wholeNumber, withRange, withVisitFilters } from "./history_options.ts";

const FORMATS = ["text", "json", "csv"];
/** A list for a person to read stops here, unless they ask for more. */
const TEXT_ROWS = 50;

function formatOf(typed: string): string {
  const format = typed.trim().toLowerCase();
  if (FORMATS.includes(format)) return format;
  throw new InvalidArgumentError(`Give one of ${FORMATS.join(", ")}.`);
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];
const wholePath = (path: string): string => isAbsolute(path) || /^(?:~|[a-z]:|\s*$)/i.test(path) ? path : resolve(path);

function withRules(command: Command): Command {
  return command.option("--title <text>", "windows whose title holds this text", collect)
    .option("--site <site>", "a site with its subdomains, or a part of one, such as github.com/acme", collect)
    .option("--app <app>", "an app, by id or name", collect)
    .option("--path <folder>", "a folder and all in it", (path, all?: string[]) => collect(wholePath(path), all))
    .option("--project <name>", "an inferred project", collect);
}

/** A timesheet or a bare list has no place to say that a device is missing from it. */
function warnOfUnanswered({ unanswered = [] }: Pick<Answer, "unanswered">): void {
  for (const { cause } of unanswered) console.error("%s", cause);
}

function renderProjects({ projects }: ProjectsAnswer): string {
  const lines = projects.map(({ name, rules }) =>
    `${name}: ${rules.map(({ kind, value }) => `${kind} ${JSON.stringify(value)}`).join(", ")}`
  );
  return printable(lines.join("\n")) || "You have no projects of your own. `daybook report` shows the inferred ones.";
}

/** `report`, `recap` and `projects`. */
export const register: Register = (program, context) => {
  const timesheet = "report --since monday --by day,project --format csv";
  withVisitFilters(withRange(onAnyDevice(define(program, "report", "show where the time went", timesheet)), "today"))
    .option("--by <grouping>", "project, site, app, title or day, or two such as day,project (default: project)")
    .addOption(offering(new Option("--format <format>", "csv makes a timesheet").argParser(formatOf), FORMATS))
    .option("--limit <count>", `the most names to list; the rest join Other (text: ${TEXT_ROWS})`, wholeNumber)
    .action(async ({ json, format = json ? "json" : "text", device, ...input }, command: Command) => {
      const { renderReport, reportCsv } = await import("../operations/text/reports.ts");
      const answer = await (await reporting(context, input, device))(
        input.limit ?? (format === "text" ? TEXT_ROWS : undefined),
      );
      if (format !== "csv") return print(command.setOptionValue("json", format === "json"), answer, renderReport);
      warnOfUnanswered(answer);
      write(BYTE_ORDER_MARK + reportCsv(answer));
    });

  withRange(
    onAnyDevice(define(program, "recap", "say what you did, by project, for a stand-up", "recap --since yesterday")),
    "today",
  )
    .option("--project <name>", "only this project")
    .option("--plain", "print only the Markdown list, as for the clipboard")
    .action(async ({ since, until, project, plain, device }, command: Command) => {
      const { renderRecap } = await import("../operations/text/reports.ts");
      const answer = await recapOn(context, { since, until, project }, device);
      if (plain) warnOfUnanswered(answer);
      print(command, answer, () => plain ? answer.text : renderRecap(answer, ""));
    });

  const list = async (_: unknown, command: Command): Promise<void> => {
    const { listProjects } = await import("../operations/projects.ts");
    print(command, await listProjects(context, {}), renderProjects);
  };
  const change = (name: "addProject" | "removeProject") => {
    return async (typed: string, { json: _, ...rules }: Record<string, string[]>, command: Command): Promise<void> => {
      const operations = await import("../operations/projects.ts");
      print(command, await operations[name](context, { name: typed, ...rules }), renderProjects);
    };
  };
  const example = "projects add shop --site shop.example.com";
  const projects = define(program, "projects", "list, add or remove your own projects", example).action(list);
  define(projects, "list", "list your own projects", "projects list").action(list);
  withRules(define(projects, "add <name>", "count something towards a project, in the past too", example))
    .action(change("addProject"));
  withRules(define(projects, "remove <name>", "remove a project, or only some of its rules", "projects remove shop"))
    .action(change("removeProject"));
};
