import { Command, CommanderError } from "commander";
import { type Context, createContext } from "../context.ts";
import { printError } from "../base/errors.ts";
import { dataFolder, protectFoldersWith } from "../base/home.ts";
import { VERSION } from "../base/version.ts";
import { type Register, type Servers, write } from "./command.ts";
import { upgradeProgress } from "./status_line.ts";

/** What cli.ts has picked for the system that it runs on. */
export interface System extends Pick<Context, "platform"> {
  servers: Servers;
  protectFolder?: (folder: string) => void;
}

const UNLOCK_MS = 30_000;

/** The commands of each module, so that running one loads no other. A new command is named here. */
const MODULES: [names: string[], load: () => Promise<{ register: Register }>][] = [
  [["start", "stop", "enable", "disable", "pause", "resume", "status", "maintain"], () => import("./recorder.ts")],
  [["setup"], () => import("./setup.ts")],
  [["find", "query", "search", "show", "timeline", "apps"], () => import("./history.ts")],
  [["report", "recap", "projects"], () => import("./reports.ts")],
  [["open", "webview"], () => import("./viewer.ts")],
  [["rules"], () => import("./rules.ts")],
  [["delete", "clear"], () => import("./erase.ts")],
  [["ocr"], () => import("./ocr.ts")],
  [["config"], () => import("./config.ts")],
  [["export", "import", "backup"], () => import("./transfer.ts")],
  [["key"], () => import("./key.ts")],
  [["recover"], () => import("./recover.ts")],
  [["scrub"], () => import("./scrub.ts")],
  [["digests"], () => import("./digests.ts")],
  [["devices"], () => import("./devices.ts")],
  [["mcp", "agents"], () => import("./agents.ts")],
  [
    ["now", "doctor", "enable-accessibility", "accessibility", "autostart", "desktop", "running-apps", "test-window"],
    () => import("./desktop.ts"),
  ],
  [["hook", "editor"], () => import("./integrations.ts")],
  [["completion"], () => import("./completion.ts")],
];

/** A command such as `rules` also acts alone, so commander would call a mistyped subcommand an argument too many. */
function suggestSubcommands(group: Command): void {
  group.helpCommand(true).allowExcessArguments().hook("preAction", (_, acting) => {
    if (acting === group && group.args.length) (group as Command & { unknownCommand(): never }).unknownCommand();
  });
}

/** The program with the command `name`, or with every command if there is none of that name. */
async function buildProgram(context: Context, servers: Servers, name = ""): Promise<Command> {
  const program = new Command("daybook").version(VERSION).exitOverride().configureOutput({ writeOut: write })
    .option("--json", "print JSON").showHelpAfterError("Add --help to see what it takes.")
    .description("A private, local record of what you did on your computer.")
    .addHelpText(
      "after",
      "\nExample:\n  daybook setup\n  daybook start --enable\n  daybook find refused connection --since 2h",
    );
  // A completion script describes every command.
  const wanted = name === "completion" ? [] : MODULES.filter(([names]) => names.includes(name));
  const modules = await Promise.all((wanted.length ? wanted : MODULES).map(([, load]) => load()));
  for (const { register } of modules) register(program, context, servers);
  program.commands.filter(({ commands }) => commands.length).forEach(suggestSubcommands);
  // What follows a command's name is its own: `query --grep -V` is a search.
  return program.enablePositionalOptions().hook("preSubcommand", (_, command) => {
    if (program.opts().json) command.setOptionValue("json", true);
  });
}

/** Every command, for reading its names and help. None of them can be run. */
export function describeProgram(): Promise<Command> {
  return buildProgram({} as Context, {} as Servers);
}

async function runCommand(context: Context, servers: Servers, args: string[]): Promise<void> {
  const name = args.find((word) => word !== "--json");
  const program = await buildProgram(context, servers, name);
  await program.parseAsync(name === undefined ? ["--help"] : args, { from: "user" });
}

/** A person at a terminal is asked to unlock the keyring, and waited for. The servers ask, and go on meanwhile. */
function promptMsFor([name]: string[]): number | undefined {
  if (name === "open" || name === "mcp") return 0;
  return Deno.stdin.isTerminal() ? UNLOCK_MS : undefined;
}

function reportFailure(error: unknown): void {
  // Commander has printed its own message already.
  if (error instanceof CommanderError) Deno.exitCode = error.exitCode;
  else printError(error);
}

/** Runs the command in `args` on the user's data folder, or prints the help if they name none. */
export async function runProgram({ protectFolder, servers, ...parts }: System, args: string[]): Promise<void> {
  // Every other program is started from this one, after the data folder has been made.
  if (protectFolder) protectFoldersWith(protectFolder);
  try {
    const context = createContext({
      home: dataFolder(),
      onUpgrade: upgradeProgress(),
      promptMs: promptMsFor(args),
      ...parts,
    });
    await runCommand(context, servers, args).catch(reportFailure);
    await context.close();
  } catch (error) {
    printError(error);
  }
}
