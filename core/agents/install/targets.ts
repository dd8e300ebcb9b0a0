/** The agents that `agents install` knows, and where each keeps its settings for all projects. */

import { basename, join, resolve } from "node:path";
import * as z from "zod";
import { readText } from "../../base/files.ts";
import { userHome } from "../../base/home.ts";
import { JSON_FORMAT } from "./json.ts";
import type { ServerEntry, SettingsFormat } from "./servers.ts";
import { TOML_FORMAT } from "./toml.ts";

export interface AgentTarget {
  label: string;
  format: SettingsFormat;
  /** The folder that the agent makes when it is first run. */
  folder: string;
  settings: string;
  /** The file of standing instructions. Call it only once the settings are known to be valid. */
  instructions(): string;
  /** What that file must begin with, if it is ours alone. */
  head?: string;
  /** What its entry for a server has beside the command. */
  entry: Partial<ServerEntry>;
  /** What else the user must do before it starts the server. */
  note?: string;
}

/** What `get_desktop_context` needs on Linux. It changes at each login, so it is passed on by name. */
const SESSION_VARIABLES = ["DISPLAY", "XAUTHORITY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "DBUS_SESSION_BUS_ADDRESS"];

const SKILL_HEAD = `---
name: daybook
description: Look up what the user saw, typed or did on this computer. Use when they refer to an earlier error, page, message or piece of work.
---
`;

const contextFiles = z.object({ context: z.object({ fileName: z.union([z.string(), z.array(z.string())]) }) });

/** The folder that the variable names, or `usual` under the user's home. */
function folder(variable: string, usual = ""): string {
  return resolve(Deno.env.get(variable) || join(userHome(), usual));
}

export const TARGETS = {
  claude: (): AgentTarget => ({
    label: "Claude Code",
    format: JSON_FORMAT,
    folder: folder("CLAUDE_CONFIG_DIR", ".claude"),
    settings: join(folder("CLAUDE_CONFIG_DIR"), ".claude.json"),
    instructions: () => join(folder("CLAUDE_CONFIG_DIR", ".claude"), "CLAUDE.md"),
    entry: { type: "stdio" },
  }),

  codex(): AgentTarget {
    const home = folder("CODEX_HOME", ".codex");
    const override = join(home, "AGENTS.override.md");
    return {
      label: "Codex",
      format: TOML_FORMAT,
      folder: home,
      settings: join(home, "config.toml"),
      // Codex reads only the first of the two that is not empty.
      instructions: () => readText(override)?.trim() ? override : join(home, "AGENTS.md"),
      entry: Deno.build.os === "linux" ? { env_vars: SESSION_VARIABLES } : {},
    };
  },

  gemini(): AgentTarget {
    const home = join(folder("GEMINI_CLI_HOME"), ".gemini");
    const settings = join(home, "settings.json");
    return {
      label: "Gemini CLI",
      format: JSON_FORMAT,
      folder: home,
      settings,
      instructions() {
        const names = contextFiles.safeParse(JSON_FORMAT.read(readText(settings) ?? "")).data?.context.fileName;
        return join(home, basename([names].flat()[0] || "GEMINI.md"));
      },
      // Gemini CLI withholds variables whose names look secret, unless the entry asks for them.
      entry: Deno.env.get("XAUTHORITY") ? { env: { XAUTHORITY: "$XAUTHORITY" } } : {},
      note: "Gemini CLI starts no MCP server in a folder that it does not trust: use its /permissions command there.",
    };
  },

  cursor: (): AgentTarget => ({
    label: "Cursor",
    format: JSON_FORMAT,
    folder: join(userHome(), ".cursor"),
    settings: join(userHome(), ".cursor", "mcp.json"),
    // Cursor keeps its user rules in no file, but it offers every personal skill to its agent.
    instructions: () => join(userHome(), ".cursor", "skills", "daybook", "SKILL.md"),
    head: SKILL_HEAD,
    entry: { type: "stdio" },
  }),
};
