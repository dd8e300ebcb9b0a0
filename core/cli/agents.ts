import { Argument, type Command, Option } from "commander";
import { INSTRUCTIONS, readGuide } from "../agents/instructions.ts";
import { renderClients, renderGrant, renderLog } from "../operations/text/agents.ts";
import { DEFAULT_CLIENT, SCOPE_NAMES } from "../agents/scopes.ts";
import type { Context } from "../context.ts";
import { selfCommand } from "../base/install.ts";
import { confirmOrStop, define, offering, print, type Register, write } from "./command.ts";
import { askLimits, isAll, joined, limitsOf, type TypedLimits, withLimits } from "./agent_limits.ts";
import { wholeNumber } from "./history_options.ts";
import { check } from "../base/check.ts";

const AGENT = offering(new Argument("<name>", "the agent"), ["claude", "codex", "gemini", "cursor"]);
const CLIENT_HELP = `the name given to \`daybook mcp --client\`, or "${DEFAULT_CLIENT}" if it is given none`;
const operations = () => import("../operations/agents.ts");
const installer = () => import("../operations/agent_install.ts");

/** `mcp`, and `agents` with its subcommands. */
export const register: Register = (program, context, servers) => {
  define(program, "mcp", "serve history to an agent, by MCP on stdio", "mcp --client my-agent")
    .option("--client <name>", "whose grant applies", DEFAULT_CLIENT)
    .action(async ({ client }) => {
      const { clientName } = await import("../agents/grants.ts");
      await servers.mcp(context, check(clientName, client));
    });

  const agents = define(program, "agents", "connect agents, and choose what they may do", "agents install claude");
  const list = async (_options: unknown, command: Command): Promise<void> =>
    print(command, await (await operations()).listClients(context, {}), renderClients);
  agents.action(list);
  define(agents, "list", "show each client and what it may do", "agents list").action(list);

  withLimits(
    define(agents, "install", "connect an agent and let it read history", "agents install codex --look-back 7d"),
  )
    .addArgument(AGENT).option("-y, --yes", "do not ask")
    .action((name: string, _options, command: Command) => install(context, name, command));

  define(agents, "uninstall", "disconnect an agent and revoke all it was granted", "agents uninstall codex")
    .addArgument(AGENT).addOption(new Option("-y, --yes").hideHelp())
    .action(async (name: string, _options, command: Command) => {
      const { uninstall, renderUninstalled } = await installer();
      print(command, await uninstall(context, { name }), renderUninstalled);
    });

  withLimits(
    define(agents, "grant", "give a client a scope", "agents grant activity.read --client codex --look-back 7d"),
  )
    .addArgument(offering(new Argument("<scope>", "what it may do"), SCOPE_NAMES)).requiredOption(
      "--client <name>",
      CLIENT_HELP,
    )
    .option("--device, --devices <names>", "the other computers it may read, with commas between, or none", joined)
    .action(async (scope: string, { client, devices: typed }, command: Command) => {
      const { grant } = await operations();
      const devices = typed?.split(",").filter((name: string) => !/^\s*(none\s*)?$/i.test(name));
      print(command, await grant(context, { client, scope, devices, ...limitsOf(command.opts()) }), renderGrant);
    });

  define(agents, "revoke", "take a scope from a client", "agents revoke screen --client codex")
    .addArgument(offering(new Argument("<scope>", "what it may no longer do"), [...SCOPE_NAMES, "all"])).requiredOption(
      "--client <name>",
      CLIENT_HELP,
    )
    .action(async (scope: string, { client }, command: Command) => {
      const { revoke } = await operations();
      print(command, await revoke(context, { client, scope: isAll(scope) ? undefined : scope }), renderGrant);
    });

  define(agents, "log", "show what agents have asked", "agents log --client codex")
    .option("--client <name>", "only this client's calls")
    .option("--limit <count>", "the most calls to list (default: 50)", wholeNumber)
    .action(async ({ client, limit }, command: Command) => {
      print(command, await (await operations()).agentLog(context, { client, limit }), renderLog);
    });

  define(agents, "prompt", "print the instructions for any other agent", "agents prompt >> AGENTS.md")
    .option("--full", "print the whole guide")
    .action(({ full }, command: Command) => {
      const [program, ...args] = selfCommand("cli", "mcp");
      const answer = { prompt: full ? readGuide().trimEnd() : INSTRUCTIONS, server: { command: program, args } };
      print(command, answer, ({ prompt }) => prompt);
    });
};

async function install(context: Context, name: string, command: Command): Promise<void> {
  const { install, renderInstalled, renderPlan } = await installer();
  const { yes, json } = command.optsWithGlobals();
  let typed: TypedLimits = command.optsWithGlobals();
  const plan = await install(context, { name, ...limitsOf(typed), dryRun: true });
  if (!json) write(`${renderPlan(plan)}\n\n`);
  if (!yes && Deno.stdin.isTerminal()) typed = await askLimits(typed, plan.grant);
  const input = { name, ...limitsOf(typed) };
  confirmOrStop(command, (await install(context, { ...input, dryRun: true })).consequence);
  print(command, await install(context, input), renderInstalled);
}
