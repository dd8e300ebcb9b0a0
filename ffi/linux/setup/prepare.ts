import { UserError } from "../../../core/base/errors.ts";
import { missingPackages } from "../native/libraries.ts";
import { inDesktop } from "./in_desktop.ts";

function installCommand(packages: string[]): string[] {
  return [...Deno.uid() === 0 ? [] : ["sudo"], "apt-get", "install", "-y", ...packages];
}

async function succeeds([program, ...args]: string[]): Promise<boolean> {
  try {
    return (await new Deno.Command(program!, { args }).spawn().status).success;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return false;
    throw error;
  }
}

/** Asks a person at a terminal whether to run the install command, and says whether it then succeeded. */
async function offerToRun(cause: string, command: string[]): Promise<boolean> {
  if (!confirm(`${cause} Run \`${command.join(" ")}\` now?`)) return false;
  // A fresh system has no package lists yet.
  await succeeds([...command.slice(0, command.indexOf("install")), "update"]);
  return await succeeds(command);
}

export async function offerTesseract(): Promise<void> {
  await offerToRun("OCR needs Tesseract, which this system lacks.", installCommand(["tesseract-ocr"]));
}

/** Throws a UserError if recording cannot start here. At a terminal it offers to install what is missing. */
export async function prepare(findMissing = missingPackages): Promise<void> {
  if (!inDesktop()) {
    throw new UserError(
      "There is no desktop session: neither DISPLAY nor WAYLAND_DISPLAY is set. Start daybook from your desktop, " +
        "or run `deno task demo` in a checkout to see it record a private one.",
    );
  }
  const missing = findMissing();
  if (missing.length === 0) return;
  const command = installCommand(missing.map(({ debian }) => debian));
  const cause = `daybook needs ${missing.map(({ name }) => name).join(" and ")}, which this system lacks.`;
  if (await offerToRun(cause, command) && findMissing().length === 0) return;
  throw new UserError(`${cause} On Debian or Ubuntu, run \`${command.join(" ")}\`; elsewhere, install at-spi2-core.`);
}
