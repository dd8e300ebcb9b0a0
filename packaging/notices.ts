/** The licences of the libraries that are bundled, gathered from their own packages. */

import { join } from "node:path";
import { installPath, PROGRAMS } from "../core/base/install.ts";
import { runTool } from "./tools.ts";

const ENTRIES = [...Object.values(PROGRAMS).map((name) => `${name}.ts`), "ui/main.tsx"];
const LICENCE_FILE = /^(?:licen[cs]e|notice|copying)\b/i;
/** Code that a library has compiled into it, with no notice in its package. */
const COMPILED_IN: Record<string, string> = {
  "@cornerstonejs/codec-libjpeg-turbo-8bit": "libjpeg-turbo.txt",
  "better-sqlite3-multiple-ciphers": "sqlite3-multiple-ciphers.txt",
};

interface Library {
  name: string;
  version: string;
  dependencies: string[];
  localPath: string;
}

/** The part of `deno info --json` that is used. */
interface Graph {
  modules: { npmPackage?: string }[];
  npmPackages: Record<string, Library>;
}

/** One notice under its heading. */
export function notice(heading: string, text: string): string {
  return `${heading}\n${"=".repeat(heading.length)}\n\n${text.replaceAll("\r\n", "\n").trim()}\n\n`;
}

async function importedLibraries(): Promise<Library[]> {
  const found = new Map<string, Library>();
  for (const entry of ENTRIES) {
    const args = ["info", "--json", "--quiet", "--config", installPath("deno.json"), installPath(entry)];
    const { modules, npmPackages }: Graph = JSON.parse(await runTool(Deno.execPath(), args));
    const ids = new Set(modules.flatMap(({ npmPackage }) => npmPackage ?? []));
    for (const id of ids) {
      const library = npmPackages[id]!;
      found.set(id, library);
      for (const dependency of library.dependencies) ids.add(dependency);
    }
  }
  return [...found.keys()].sort().map((id) => found.get(id)!);
}

function noticeOf({ name, version, localPath }: Library): string {
  const { license } = JSON.parse(Deno.readTextFileSync(join(localPath, "package.json")));
  const files = [...Deno.readDirSync(localPath)].filter((file) => file.isFile && LICENCE_FILE.test(file.name))
    .map((file) => join(localPath, file.name)).sort();
  if (COMPILED_IN[name]) files.push(installPath(`packaging/notices/${COMPILED_IN[name]}`));
  if (files.length === 0) throw new Error(`${name} comes with no licence text. Add its notice to COMPILED_IN.`);
  return notice(`${name} ${version} (${license})`, files.map((file) => Deno.readTextFileSync(file)).join("\n"));
}

/** The notices of every library that the programs or the viewer import, and of those that they depend on. */
export async function libraryNotices(): Promise<string> {
  const notices = (await importedLibraries()).map(noticeOf);
  return `daybook includes code from these projects, each under its own licence.\n\n${notices.join("")}`;
}
