/**
 * Gemini CLI as a writer. It has no flag against saving the session, running hooks or loading GEMINI.md, so it gets a
 * home of its own in the job's folder, with a copy of the login and nothing else of the user's.
 */

import { join } from "node:path";
import { parse } from "jsonc-parser";
import { ifExists, readText } from "../../base/files.ts";
import { userHome } from "../../base/home.ts";
import type { Setup, WriterProgram } from "./process.ts";
import { ROLE } from "./prompt.ts";

/** Google's refresh tokens are not used up, so a copy leaves the original valid. The keychain is found from any home. */
const LOGIN_FILES = [".gemini/oauth_creds.json", ".gemini/gemini-credentials.json", ".gemini/.env", ".env"];

const NO_TOOLS_POLICY = `[[rule]]
toolName = "*"
decision = "deny"
priority = 999
`;

export function geminiProgram({ cwd, modelFlags }: Setup): WriterProgram {
  const theirHome = Deno.env.get("GEMINI_CLI_HOME") || userHome();
  const theirs = parse(readText(join(theirHome, ".gemini", "settings.json")) ?? "");
  const settings = {
    security: { auth: theirs?.security?.auth },
    model: { name: theirs?.model?.name },
    privacy: theirs?.privacy,
    hooksConfig: { enabled: false },
    skills: { enabled: false },
    tools: { core: [] },
    // Without a boundary it looks for GEMINI.md in the folders above, as far as the root of any repository.
    context: { includeDirectoryTree: false, memoryBoundaryMarkers: [] },
  };
  const files: Record<string, string> = {
    "policy.toml": NO_TOOLS_POLICY,
    "system.md": ROLE,
    "home/.gemini/settings.json": JSON.stringify(settings),
  };
  for (const name of LOGIN_FILES) {
    const path = join(theirHome, name);
    // A Python environment is often a folder called .env.
    if (ifExists(() => Deno.statSync(path))?.isFile) files[`home/${name}`] = Deno.readTextFileSync(path);
  }
  return {
    argv: [
      ...["gemini", "--output-format", "text", "--approval-mode", "default", "--policy", "policy.toml"],
      ...["--extensions", "none", "--allowed-mcp-server-names", "none", ...modelFlags],
      ...["--prompt", "Answer with the digest alone."],
    ],
    files,
    // These also overrule the user's .env, which could name a log for the prompts.
    env: {
      GEMINI_CLI_HOME: join(cwd, "home"),
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_SYSTEM_MD: join(cwd, "system.md"),
      GEMINI_TELEMETRY_ENABLED: "false",
      GEMINI_DEBUG_LOG_FILE: "",
    },
    mentionSign: "@",
  };
}
