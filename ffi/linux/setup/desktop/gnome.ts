import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { UserError } from "../../../../core/base/errors.ts";
import { ifExists } from "../../../../core/base/files.ts";
import { installPath } from "../../../../core/base/install.ts";
import { sleep } from "../../../../core/base/sleep.ts";
import { EXTENSION_ID, extensionFolder, extensionSocket } from "../../display/integration_paths.ts";
import { publish } from "../../shell/desktop_entry.ts";
import type { Part } from "./part.ts";

/** Older shells load extensions of another form. */
const OLDEST_SHELL = 45;
/** A shell that already knows the extension starts it within this time. */
const START_MS = 1500;
const LOOK_AGAIN_MS = 50;

/** What the program prints, or undefined if it is missing or fails. */
function outputOf(program: string, ...args: string[]): string | undefined {
  const result = ifExists(() => new Deno.Command(program, { args, stdin: "null" }).outputSync());
  return result?.success ? new TextDecoder().decode(result.stdout).trim() : undefined;
}

const setting = (key: string): string => outputOf("gsettings", "get", "org.gnome.shell", key) ?? "";
const isListed = (key: string): boolean => setting(key).includes(`'${EXTENSION_ID}'`);
const isRunning = (): boolean => existsSync(extensionSocket());

/** `gnome-extensions` refuses an extension that the running shell has not loaded, so the setting is changed directly. */
function setListed(key: string, listed: boolean): void {
  if (isListed(key) === listed) return;
  const own = `'${EXTENSION_ID}'`;
  const others = setting(key).match(/'[^']*'/g)?.filter((id) => id !== own) ?? [];
  outputOf("gsettings", "set", "org.gnome.shell", key, `[${listed ? [...others, own] : others}]`);
  if (isListed(key) !== listed) throw new UserError(`GNOME's setting ${key} could not be changed with gsettings.`);
}

function write(): void {
  const source = installPath("integrations/gnome");
  for (const { name } of Deno.readDirSync(source)) {
    publish(join(extensionFolder(), name), Deno.readTextFileSync(join(source, name)));
  }
  const folders = [installPath(""), Deno.realPathSync(installPath(""))];
  const trusted = { runtime: Deno.realPathSync(Deno.execPath()), folders };
  publish(join(extensionFolder(), "trusted.json"), JSON.stringify(trusted));
}

/** Whether this machine's GNOME Shell can run the extension. */
export function shellTakesExtension(): boolean {
  return existsSync(extensionFolder()) || Number(outputOf("gnome-shell", "--version")?.match(/\d+/)) >= OLDEST_SHELL;
}

export const gnomePart: Part = {
  what: "a GNOME Shell extension that tells daybook, and no other program, which window is in front",
  seesWindows: true,
  installed: () => existsSync(extensionFolder()),
  write,
  async activate() {
    setListed("disabled-extensions", false);
    setListed("enabled-extensions", true);
    const deadline = performance.now() + START_MS;
    while (!isRunning() && performance.now() < deadline) await sleep(LOOK_AGAIN_MS);
  },
  pending() {
    if (isRunning()) return undefined;
    if (setting("disable-user-extensions") === "true") {
      return { login: false, advice: "Extensions are switched off. Turn them on in GNOME's Extensions app." };
    }
    if (!isListed("enabled-extensions") || isListed("disabled-extensions")) {
      return { login: false, advice: "The extension is switched off. `daybook desktop install` turns it on." };
    }
    return { login: true, advice: "GNOME loads an extension only at login, so log out and in again." };
  },
  remove() {
    if (!existsSync(extensionFolder())) return;
    setListed("enabled-extensions", false);
    rmSync(extensionFolder(), { recursive: true });
  },
};
