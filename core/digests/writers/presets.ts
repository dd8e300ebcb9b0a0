/**
 * How each agent's command line is run: once, with the text on stdin, and with no tools, hooks or instructions of the
 * user's. Each keeps the user's login, and whatever it saves of the session lies in the job's folder.
 */

import { UserError } from "../../base/errors.ts";
import type { Options } from "../../settings/schema.ts";
import { codexProgram } from "./codex.ts";
import { geminiProgram } from "./gemini.ts";
import type { Setup, WriterProgram } from "./process.ts";
import { ROLE } from "./prompt.ts";

/** These overrule the user's settings, whose telemetry can be set to include prompts. */
const CLAUDE_SETTINGS = { disableAllHooks: true, env: { CLAUDE_CODE_ENABLE_TELEMETRY: "0" } };

function claudeProgram({ modelFlags }: Setup): WriterProgram {
  return {
    // --bare would keep the user's CLAUDE.md and hooks out too, but it never reads a subscription's login.
    argv: [
      ...["claude", "--print", "--output-format", "text", "--safe-mode", "--system-prompt", ROLE, "--tools="],
      ...["--permission-mode", "dontAsk", "--strict-mcp-config", "--disable-slash-commands"],
      ...["--no-session-persistence", "--settings", "settings.json", ...modelFlags],
    ],
    files: { "settings.json": JSON.stringify(CLAUDE_SETTINGS) },
    env: { CLAUDE_CODE_DISABLE_AUTO_MEMORY: "1" },
    mentionSign: "@",
  };
}

/** The program for a writer that is one. Throws a UserError if it cannot be set up. */
export async function programFor(
  { writer, command, model }: Options["digests"],
  job: Omit<Setup, "modelFlags">,
): Promise<WriterProgram> {
  const setup = { ...job, modelFlags: model ? [`--model=${model}`] : [] };
  if (writer === "claude") return claudeProgram(setup);
  if (writer === "gemini") return geminiProgram(setup);
  if (writer === "codex") return await codexProgram(setup);
  if (command[0]) return { argv: command };
  throw new UserError(`digests.command is empty. Set it, as in \`daybook config digests.command '["my-writer"]'\`.`);
}
