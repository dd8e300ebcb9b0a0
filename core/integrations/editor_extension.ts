/** The extension for VS Code and its forks. The editor's own command line installs it, from a package made here. */

import { join } from "node:path";
import { zipSync } from "fflate";
import { UserError } from "../base/errors.ts";
import { channelFile } from "../base/home.ts";
import { installPath } from "../base/install.ts";
import { VERSION } from "../base/version.ts";

export const EXTENSION_ID = "daybook.daybook";
/** The editors that are looked for when none is named, by their commands. */
export const EDITORS = {
  "code": "VS Code",
  "code-insiders": "VS Code Insiders",
  "codium": "VSCodium",
  "code-oss": "Code - OSS",
  "cursor": "Cursor",
  "windsurf": "Windsurf",
  "code-server": "code-server",
};
export const EDITOR_COMMANDS = Object.keys(EDITORS);
const ANSWER_MS = 120_000;

const MANIFEST = `<?xml version="1.0" encoding="utf-8"?>
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="daybook" Version="${VERSION}" Publisher="daybook"/>
    <DisplayName>daybook</DisplayName>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json"/></Assets>
</PackageManifest>
`;

/** The extension as a VSIX file, which reports to the app that records into `home`. */
export function extensionPackage(home: string): Uint8Array {
  const folder = installPath("integrations/vscode");
  const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
  const extension: Record<string, Uint8Array> = {};
  for (const { name } of Deno.readDirSync(folder)) extension[name] = Deno.readFileSync(join(folder, name));
  const manifest = JSON.parse(new TextDecoder().decode(extension["package.json"]));
  extension["package.json"] = encode(JSON.stringify({ ...manifest, version: VERSION }, null, 2));
  extension["daybook.json"] = encode(JSON.stringify({ channel: channelFile(home) }));
  return zipSync({ "extension.vsixmanifest": encode(MANIFEST), extension });
}

/** What the editor's command prints, or undefined if there is no such command. Throws a UserError if it fails. */
async function askEditor(command: string, ...args: string[]): Promise<string | undefined> {
  const signal = AbortSignal.timeout(ANSWER_MS);
  let result: Deno.CommandOutput;
  try {
    result = await new Deno.Command(command, { args, signal, stdin: "null" }).output();
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw new UserError(`${command} cannot be run: ${(error as Error).message}`);
  }
  const [said, complaint] = [result.stdout, result.stderr].map((bytes) => new TextDecoder().decode(bytes).trim());
  if (!result.success) throw new UserError(`\`${command} ${args[0]}\` failed. ${complaint || said}`.trim());
  return said;
}

/** Whether the editor has the extension, or undefined if there is no such editor. */
export async function hasExtension(command: string): Promise<boolean | undefined> {
  return (await askEditor(command, "--list-extensions"))?.split(/\r?\n/).includes(EXTENSION_ID);
}

/** Installs the extension, in place of any other version of it. */
export async function installExtension(command: string, home: string): Promise<void> {
  // An editor from Snap or Flatpak has a temporary folder of its own.
  const folder = Deno.makeTempDirSync({ dir: home, prefix: "extension-" });
  try {
    const path = join(folder, "daybook.vsix");
    Deno.writeFileSync(path, extensionPackage(home));
    await askEditor(command, "--install-extension", path, "--force");
  } finally {
    Deno.removeSync(folder, { recursive: true });
  }
}

export async function uninstallExtension(command: string): Promise<void> {
  await askEditor(command, "--uninstall-extension", EXTENSION_ID);
}
