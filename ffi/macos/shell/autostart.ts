import { dirname, join } from "node:path";
import { UserError } from "../../../core/base/errors.ts";
import { ifExists, replaceFile } from "../../../core/base/files.ts";
import { dataFolder, userHome } from "../../../core/base/home.ts";
import type { NativeSystem } from "../native/system.ts";
import { RECORDER_APP, throughApp } from "./recorder_app.ts";

/** The name of the job in launchd. */
export const LAUNCH_LABEL = "local.daybook";
const MODE = 0o644;
/** launchd gives a job a bare environment. PATH is where the digest writers are. */
const CARRIED = ["PATH", "DENO_DIR"];

function agentPath(): string {
  return join(userHome(), "Library", "LaunchAgents", `${LAUNCH_LABEL}.plist`);
}

function string(text: string): string {
  if (/\p{Cc}/u.test(text)) throw new UserError("A LaunchAgent cannot hold a path with a control character in it.");
  return `<string>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")}</string>`;
}

function agent(argv: string[]): string {
  const carried = CARRIED.map((name) => [name, Deno.env.get(name)]);
  const env = [...carried, ["DAYBOOK_HOME", dataFolder()]]
    .flatMap(([name, value]) => value ? [`<key>${name}</key>${string(value)}`] : []);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(LAUNCH_LABEL)}
  <key>ProgramArguments</key><array>${argv.map(string).join("")}</array>
  <key>EnvironmentVariables</key><dict>${env.join("")}</dict>
  <key>AssociatedBundleIdentifiers</key>${string(RECORDER_APP.id)}
  <key>RunAtLoad</key><true/>
  <key>LimitLoadToSessionType</key><string>Aqua</string>
  <key>ProcessType</key><string>Interactive</string>
  <key>AbandonProcessGroup</key><true/>
</dict>
</plist>
`;
}

export function autostartEnabled(): boolean {
  return ifExists(() => Deno.statSync(agentPath())) !== undefined;
}

/** Writes or removes the LaunchAgent. launchd reads it at the next login; a running daybook is left alone. */
export function setAutostart(system: NativeSystem, argv: string[] | null): void {
  const path = agentPath();
  if (!argv) return ifExists(() => Deno.removeSync(path));
  Deno.mkdirSync(dirname(path), { recursive: true });
  replaceFile(path, agent(throughApp(system, argv)), MODE);
}
