import { Argument, type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../base/errors.ts";
import { printable } from "../base/fence.ts";
import type { EraseAnswer } from "../history/answers.ts";
import { amountErased, isEmptyErase } from "../operations/text/erase.ts";
import { counted } from "../base/wording.ts";
import type { Run } from "../operations/devices/run.ts";
import type { InputOf } from "../operations/devices/table.ts";
import type { RulesAnswer } from "../operations/rules.ts";
import type { Rule } from "../settings/schema.ts";
import { confirmOrStop, define, paint, print, type Register } from "./command.ts";
import { onOneDevice, runFor } from "./device_option.ts";
import { describeErased } from "./erase.ts";

const KINDS = ["app", "domain", "title"] as const;

/** `rules` and its subcommands. */
export const register: Register = (program, context) => {
  const rules = define(program, "rules", "choose what is never recorded", "rules add --domain mybank.com --erase");
  const list = async (_options: unknown, command: Command): Promise<void> =>
    print(command, await runFor(context, command)("listRules", {}), renderRules);
  rules.action(list);
  define(rules, "list", "show the modes and rules", "rules list").action(list);

  define(
    rules,
    "mode",
    "record everything but the exclude list, or only the include list",
    "rules mode include --sites",
  )
    .addArgument(new Argument("<mode>").choices(["include", "exclude"]))
    .option("--sites", "set the mode for websites, not for apps")
    .action(async (mode, { sites }, command: Command) => {
      const answer = await runFor(context, command)("setRuleMode", { mode, sites });
      print(command, answer, () => withWarning(renderModes(answer), answer));
    });

  define(rules, "add", "add a rule", "rules add --domain mybank.com --erase")
    .option("--app <app>", "an app, by id or exact name", once)
    .option("--domain <domain>", "a site and its subdomains; a URL will do", once)
    .option("--title <text>", "windows whose title holds this text", once)
    .option("--word", "match whole words, also as plurals or in a file's name, but not in names of code")
    .option("--include", "put it on the include list, not the exclude list")
    .addOption(new Option("--erase", "also erase what it matches in the past").conflicts(["include", "word"]))
    .option("-y, --yes", "do not ask before erasing")
    .action((_options, command: Command) => add(runFor(context, command), command));

  define(rules, "remove", "remove a rule", "rules remove 2")
    .argument("<id>", "as printed by rules list", ruleId)
    .action(async (id: number, _options, command: Command) => {
      const answer = await runFor(context, command)("removeRule", { id });
      print(command, answer, () => withWarning(`Removed rule ${id}: ${describe(answer.removed)}`, answer));
    });

  define(rules, "preset", "exclude banking, health or personal chat; with no name, list these", "rules preset banking")
    .argument("[name]", "banking, health or personal-chat")
    .option("--remove", "take the preset's rules away again; your own stay")
    .action((name: string | undefined, _options, command: Command) => preset(runFor(context, command), command, name));

  [rules, ...rules.commands].forEach(onOneDevice);
};

function once(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError("Add one rule at a time.");
  return value;
}

function ruleId(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError("Give the number that `daybook rules list` shows.");
  return Number(text);
}

interface Past {
  target: InputOf<"erase">;
  plan: EraseAnswer;
  asOf: InputOf<"erase">["asOf"];
}

const hasHistory = ({ plan }: Past): boolean => plan.events + plan.visits > 0;

/** The erase that takes what a rule matches in history, with its preview. */
async function pastOf(run: Run, kind: Rule["kind"], value: string): Promise<Past> {
  const previewOf = async (name: string): Promise<Past> => {
    const target = { [kind]: name };
    return { target, ...await run("previewErase", target) };
  };
  const named = await previewOf(value);
  if (hasHistory(named) || kind !== "app") return named;
  for (const id of await run("appIds", { name: value })) {
    const past = await previewOf(id);
    if (hasHistory(past)) return past;
  }
  // With no history to take, an erase may still take a digest or a damaged database.
  return named;
}

async function add(run: Run, command: Command): Promise<void> {
  const options = command.opts();
  const [kind, ...others] = KINDS.filter((kind) => options[kind] !== undefined);
  if (!kind || others.length) throw new UserError("Give exactly one of --app, --domain and --title.");
  const past = options.erase ? await pastOf(run, kind, options[kind]) : undefined;
  if (past && !isEmptyErase(past.plan)) {
    confirmOrStop(command, `This adds the rule and erases ${describeErased(past.plan)}. It cannot be undone.`);
  }
  // The rule goes first, so that nothing it matches is recorded between the two steps.
  const { include, word } = options;
  const added = await run("addRule", { kind, value: options[kind], include, word });
  // An answer covers what the question showed. With --yes nothing was shown, and all up to the rule goes.
  const erased = past && await run("erase", options.yes ? past.target : { ...past.target, asOf: past.asOf });
  const left = past && !options.yes ? await noteOnRest(run, past) : undefined;
  const warning = [added.warning, erased?.warning, left].filter(Boolean).join(" ") || undefined;
  print(command, { ...added, erased, warning }, () => {
    const outcome = erased ? `\nErased ${describeErased(erased)}.` : "";
    return withWarning(`Rule ${added.rule.id}: ${describe(added.rule)}${outcome}`, { warning });
  });
}

/** Tells of what was recorded while the question waited, if anything was. */
async function noteOnRest(run: Run, { target }: Past): Promise<string | undefined> {
  const amount = amountErased((await run("previewErase", target)).plan);
  return amount && `What was recorded since the question is still there: ${amount}. Run this again to erase it too.`;
}

async function preset(run: Run, command: Command, name: string | undefined): Promise<void> {
  if (command.opts().remove) {
    if (name === undefined) throw new UserError("Name the preset to remove: banking, health or personal-chat.");
    return print(
      command,
      await run("removePreset", { name }),
      ({ removed }) => removed.length ? `Removed ${counted(removed.length, "rule")}.` : "That preset was not added.",
    );
  }
  if (name !== undefined) {
    return print(
      command,
      await run("addPreset", { name }),
      ({ added }) => `Added ${counted(added.length, "rule")}. Look for your own providers in \`daybook rules list\`.`,
    );
  }
  print(command, await run("rulePresets", {}), ({ presets }) => {
    const width = Math.max(...presets.map(({ name }) => name.length));
    return presets.map(({ name, description, added }) =>
      `${name.padEnd(width)}  ${description}${added ? " (added)" : ""}`
    )
      .join("\n");
  });
}

function describe({ kind, value, include, word }: Rule): string {
  return `${include ? "include" : "exclude"} ${kind} ${printable(JSON.stringify(value))}${word ? " as a word" : ""}`;
}

function withWarning(text: string, { warning }: { warning?: string }): string {
  return warning ? `${text}\n${paint("yellow", "Warning:")} ${warning}` : text;
}

function renderModes({ mode, siteMode }: RulesAnswer): string {
  const meaning = { exclude: "all are recorded but those excluded", include: "only those included are recorded" };
  return `Apps:  ${mode} mode (${meaning[mode]})\nSites: ${siteMode} mode (${meaning[siteMode]})`;
}

function renderRules(answer: RulesAnswer): string {
  const rows = answer.rules.map((rule) => {
    const idle = rule.include && (rule.kind === "domain" ? answer.siteMode : answer.mode) === "exclude";
    const note = idle ? "unused in exclude mode" : rule.preset && `preset ${printable(rule.preset)}`;
    return `${String(rule.id).padStart(4)}  ${describe(rule)}${note ? paint("dim", ` (${note})`) : ""}`;
  });
  const builtIn = answer.builtIn.map((what) => `  - ${what}`);
  const parts = [
    renderModes(answer),
    rows.join("\n") || "There are no rules.",
    `Always excluded:\n${builtIn.join("\n")}`,
  ];
  return withWarning(parts.join("\n\n"), answer);
}
