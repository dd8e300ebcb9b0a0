import { join } from "node:path";
import { put } from "../../packaging/contents.ts";
import { STAND_IN_EDITOR } from "../support/stand_in_editor.ts";

const OWN_FILES = {
  ".bashrc": "alias ll='ls -l'",
  ".codex/config.toml": '# Mine\r\nmodel = "any"\r\n',
};

/** Makes `box` a developer's machine with bash, VS Code and Codex, and with none of this machine's own programs. */
export function furnish(box) {
  const bin = join(box.root, "bin");
  put(join(bin, "code"), STAND_IN_EDITOR, 0o755);
  for (const name of ["bash", "cat", "rm"]) Deno.symlinkSync(`/bin/${name}`, join(bin, name));
  for (const [name, text] of Object.entries(OWN_FILES)) put(join(box.root, name), text);
  // The display is only named. Nothing here connects to it.
  Object.assign(box.env, { PATH: bin, SHELL: "/bin/bash", DISPLAY: join(box.root, "no-display") });
}

/** The text of each of the user's files in `box`, by its path. daybook's own data and keys are left out. */
export function userFiles(box, folder = "") {
  const entries = [...Deno.readDirSync(join(box.root, folder))].flatMap(({ name, isDirectory, isFile }) => {
    const path = join(folder, name);
    if (["data", "run", ".cache"].includes(path) || name === "daybook-keys") return [];
    if (isDirectory) return Object.entries(userFiles(box, path));
    return isFile ? [[path, Deno.readTextFileSync(join(box.root, path))]] : [];
  });
  return Object.fromEntries(entries);
}
