/** Putting daybook into an agent's files, and taking it out again. */

import { join } from "node:path";
import * as z from "zod";
import { readText } from "../../base/files.ts";
import { HOME_VARIABLE, userHome } from "../../base/home.ts";
import { selfCommand } from "../../base/install.ts";
import { readJsonFile, updateJsonFile } from "../../settings/json_file.ts";
import { dropGrant } from "../grants.ts";
import { INSTRUCTIONS } from "../instructions.ts";
import { hasInstructions, withInstructions } from "./markdown.ts";
import { hasServer, listsServers, type ServerEntry, withoutServer, withServer } from "./servers.ts";
import { type AgentTarget, TARGETS } from "./targets.ts";
import { applyEdits, type FileEdit, missingFolders, planEdit, realPath, removeIfEmpty } from "../../base/user_files.ts";

export type AgentName = keyof typeof TARGETS;

/** How each file was before our first edit, which is what `uninstall` goes back to. */
const touchedSchema = z.strictObject({
  agent: z.string(),
  path: z.string(),
  role: z.enum(["settings", "instructions"]),
  had: z.enum(["no file", "nothing", "no servers", "servers"]),
  madeFolders: z.array(z.string()),
});
type Touched = z.output<typeof touchedSchema>;
const recordSchema = z.strictObject({ files: z.array(touchedSchema).default([]) });
const recordFile = (home: string): string => join(home, "agent-installs.json");

export interface FileChange {
  path: string;
  change: "create" | "edit" | "delete" | "none";
}

function changeOf({ path, before, after }: FileEdit): FileChange {
  if (before === after) return { path, change: "none" };
  return { path, change: before === undefined ? "create" : after === undefined ? "delete" : "edit" };
}

/** Agents start a server with few of the user's variables, so those that say where things are go in its entry. */
export function serverEntry(home: string, name: string, entry: Partial<ServerEntry> = {}): ServerEntry {
  const [command, ...args] = selfCommand("cli", "mcp", "--client", name);
  const moved = Deno.env.get("DAYBOOK_HOME") || Deno.env.get("XDG_DATA_HOME");
  const cache = Deno.env.get("DENO_DIR");
  // The history's key is found by the home directory, which a data folder elsewhere does not imply.
  const folders = moved && { DAYBOOK_HOME: home, [HOME_VARIABLE]: userHome() };
  return { ...entry, command, args, env: { ...entry.env, ...folders, ...cache && { DENO_DIR: cache } } };
}

function hadBefore({ format }: AgentTarget, role: Touched["role"], before: string | undefined): Touched["had"] {
  if (!before?.trim()) return before === undefined ? "no file" : "nothing";
  return role === "settings" && listsServers(format, before.trimStart()) ? "servers" : "no servers";
}

/** Works out the edits that register the server and add the instructions. `apply` makes them, and can be repeated. */
export function planInstall(home: string, name: AgentName) {
  const target = TARGETS[name]();
  const server = serverEntry(home, name, target.entry);
  const edits = {
    settings: planEdit(target.settings, (text = "") => withServer(target.format, text, server)),
    instructions: planEdit(target.instructions(), (text) => withInstructions(text || target.head || "", INSTRUCTIONS)),
  };
  function apply(): void {
    updateJsonFile(recordFile(home), recordSchema, ({ files }) => {
      for (const role of touchedSchema.shape.role.options) {
        const { path, before } = edits[role];
        if (files.some((file) => file.agent === name && file.path === path)) continue;
        const had = hadBefore(target, role, before);
        files.push({ agent: name, path, role, had, madeFolders: missingFolders(path) });
      }
      applyEdits(Object.values(edits));
    });
  }
  return { target, server, settings: changeOf(edits.settings), instructions: changeOf(edits.instructions), apply };
}

/** Whether `planInstall` has edited the agent's files, and whether its settings start daybook, by whoever's hand. */
export function installState(home: string, name: AgentName): { edited: boolean; registered: boolean } {
  const target = TARGETS[name]();
  let registered = false;
  // An edit that changes nothing reads the file as any other does, and names its faults alike.
  planEdit(target.settings, (text) => {
    registered = hasServer(target.format, text ?? "");
    return text;
  });
  const recorded = readJsonFile(recordFile(home), recordSchema).files.some(({ agent }) => agent === name);
  return { edited: recorded || registered && hasInstructions(readText(target.instructions()) ?? ""), registered };
}

function undo({ format, head }: AgentTarget, { path, role, had }: Omit<Touched, "agent" | "madeFolders">): FileEdit {
  return planEdit(path, (text) => {
    if (text === undefined) return undefined;
    const rest = role === "settings"
      ? withoutServer(format, text, had === "servers")
      : withInstructions(text, undefined);
    if (rest === text || !["", "{}", head?.trim()].includes(rest.trim())) return rest;
    return had === "no file" ? undefined : had === "nothing" ? "" : rest;
  });
}

/** Takes our parts out of the agent's files, and revokes all that it was granted. */
export function removeInstall(home: string, name: AgentName): { label: string; files: FileChange[] } {
  const target = TARGETS[name]();
  // Access ends even if one of the agent's files cannot be edited.
  dropGrant(home, name);
  const { files } = readJsonFile(recordFile(home), recordSchema);
  const ours = files.filter(({ agent }) => agent === name);
  // Several agents' instructions may be links to one file.
  const shared = new Set(files.filter(({ agent }) => agent !== name).map(({ path }) => realPath(path)));
  const edits = ours.length
    ? ours.filter(({ path }) => !shared.has(realPath(path))).map((file) => undo(target, file))
    : [
      undo(target, { path: target.settings, role: "settings", had: "servers" }),
      ...[target.instructions()].filter((path) => !shared.has(realPath(path)))
        .map((path) => undo(target, { path, role: "instructions", had: target.head ? "no file" : "nothing" })),
    ];
  updateJsonFile(recordFile(home), recordSchema, (record) => {
    applyEdits(edits);
    record.files = record.files.filter(({ agent }) => agent !== name);
  });
  removeIfEmpty(ours.flatMap(({ madeFolders }) => madeFolders));
  return { label: target.label, files: edits.map(changeOf).filter(({ change }) => change !== "none") };
}
