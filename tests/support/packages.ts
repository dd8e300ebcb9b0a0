import { fileURLToPath } from "node:url";
import { join } from "node:path";

const LISTS = fileURLToPath(new URL("../packages", import.meta.url));

/** The Debian packages named in a file, one to a line. */
export function packagesIn(path) {
  return Deno.readTextFileSync(path).split("\n").map((line) => line.replace(/#.*/, "").trim()).filter(Boolean);
}

/** The Debian packages named in tests/packages/. */
export function listedPackages() {
  return [...new Set([...Deno.readDirSync(LISTS)].flatMap(({ name }) => packagesIn(join(LISTS, name))))];
}

async function asRoot(...argv) {
  const [program, ...args] = [...Deno.uid() === 0 ? [] : ["sudo"], "env", "DEBIAN_FRONTEND=noninteractive", ...argv];
  const { success } = await new Deno.Command(program, { args }).spawn().status;
  if (!success) throw new Error(`${argv.slice(0, 2).join(" ")} failed; see its messages above`);
}

/** Installs those of the Debian packages that are missing. */
export async function installPackages(names) {
  const args = ["--show", "--showformat=${db:Status-Status} ${Package}\n", ...names];
  const known = new TextDecoder().decode((await new Deno.Command("dpkg-query", { args }).output()).stdout).split("\n");
  const missing = names.filter((name) => !known.includes(`installed ${name}`));
  if (missing.length === 0) return;
  console.log(`Installing ${missing.join(" ")}`);
  await asRoot("apt-get", "update", "-qq");
  await asRoot("apt-get", "install", "-y", "-qq", "--no-install-recommends", ...missing);
}
