/** Codex as a writer. It has no flag for "no tools": some come with its features, and the rest with its models. */

import { join, resolve } from "node:path";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { UserError } from "../../base/errors.ts";
import { readText } from "../../base/files.ts";
import { userHome } from "../../base/home.ts";
import type { Setup, WriterProgram } from "./process.ts";
import { ROLE } from "./prompt.ts";

const FEATURES_OFF = [
  ...["shell_tool", "unified_exec", "shell_snapshot", "view_image", "image_generation", "sleep_tool", "tool_suggest"],
  ...["apps", "plugins", "multi_agent", "browser_use", "computer_use", "goals", "memories", "hooks"],
];

const SETTINGS = [
  ...['web_search="disabled"', 'history.persistence="none"', 'approval_policy="never"', "project_doc_max_bytes=0"],
  ...["skills.include_instructions=false", "agents.enabled=false"],
  ...["tools.update_plan.enabled=false", "tools.experimental_request_user_input.enabled=false"],
  ...FEATURES_OFF.map((feature) => `features.${feature}=false`),
];

/** The fields of a model's entry in the catalogue that bring tools, whatever the settings say. */
const NO_TOOLS = {
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  shell_type: "disabled",
  experimental_supported_tools: [],
  supports_search_tool: false,
};

/** What is passed on from the user's config.toml: where the login is kept, and which server it is for. */
const LOGIN_KEYS = [
  "cli_auth_credentials_store",
  "features.secret_auth_storage",
  "chatgpt_base_url",
  "openai_base_url",
];

/** With the locks, a refresh here waits for one in the user's own session. */
const LOGIN_FILES = ["auth.json", "auth.json.lock", "auth.lock"];

function loginSettings(path: string): Record<string, unknown> {
  try {
    const all = getStaticTOMLValue(parseTOML(readText(path) ?? "", { tomlVersion: "1.1" }));
    const features = Object.entries(all.features ?? {}).map(([name, value]) => [`features.${name}`, value] as const);
    return Object.fromEntries([...Object.entries(all), ...features].filter(([key]) => LOGIN_KEYS.includes(key)));
  } catch {
    throw new UserError(`${path} cannot be read as TOML, so Codex's login was not found. Correct that file.`);
  }
}

function withoutTools(catalogue: string): string {
  try {
    const models = JSON.parse(catalogue).models.map((model: object) => ({ ...model, ...NO_TOOLS }));
    return JSON.stringify({ models });
  } catch {
    throw new UserError("Codex did not list its models, so its tools could not be turned off. Update it.");
  }
}

const configFlags = (settings: string[]): string[] => settings.flatMap((setting) => ["--config", setting]);

export async function codexProgram({ cwd, modelFlags, run }: Setup): Promise<WriterProgram> {
  const theirHome = resolve(Deno.env.get("CODEX_HOME") || join(userHome(), ".codex"));
  const login = loginSettings(join(theirHome, "config.toml"));
  const loginFlags = configFlags(Object.entries(login).map(([key, value]) => `${key}=${JSON.stringify(value)}`));
  // Only another home keeps the user's AGENTS.md out. A refresh uses up the old token, so the login is linked and never
  // copied. A login in the keyring is filed under its home's path, and Windows lets few users make links.
  const canMove = (login.cli_auth_credentials_store ?? "file") === "file" && Deno.build.os !== "windows";
  const links = Object.fromEntries(LOGIN_FILES.map((name) => [`home/${name}`, join(theirHome, name)]));
  const home = {
    links: canMove ? links : {},
    env: { CODEX_HOME: canMove ? join(cwd, "home") : theirHome, CODEX_SQLITE_HOME: cwd },
  };
  const catalogue = await run({ ...home, argv: ["codex", "debug", "models", ...loginFlags] });
  const paths = { model_catalog_json: "models.json", model_instructions_file: "system.md", log_dir: "log" };
  const pathSettings = Object.entries(paths).map(([key, name]) => `${key}=${JSON.stringify(join(cwd, name))}`);
  return {
    argv: [
      ...["codex", "exec", "--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral", "--ignore-user-config"],
      ...["--color", "never", ...loginFlags, ...configFlags([...SETTINGS, ...pathSettings]), ...modelFlags, "-"],
    ],
    files: { "models.json": withoutTools(catalogue), "system.md": ROLE },
    env: home.env,
    mentionSign: "$",
  };
}
