/** Which process may ask: one that runs a program from daybook's folder, with daybook's Deno. */

import GLib from "gi://GLib";

function readText(path) {
  const [, bytes] = GLib.file_get_contents(path);
  return new TextDecoder().decode(bytes);
}

/** The program in the command line `deno run OPTIONS PROGRAM ...`. */
function programIn([, command, ...words]) {
  if (command !== "run") return undefined;
  return words.find((word, index) => !word.startsWith("-") && words[index - 1] !== "--config");
}

/** `daybook desktop install` writes where daybook is into trusted.json, in the extension's `folder`. */
export function isDaybook(pid, folder) {
  const { runtime, folders } = JSON.parse(readText(`${folder}/trusted.json`));
  if (GLib.file_read_link(`/proc/${pid}/exe`) !== runtime) return false;
  const program = programIn(readText(`/proc/${pid}/cmdline`).split("\0"));
  // A URL would pass for a relative path.
  if (!program || /^\w+:/.test(program)) return false;
  const path = GLib.canonicalize_filename(program, GLib.file_read_link(`/proc/${pid}/cwd`));
  return folders.some((trusted) => path.startsWith(`${trusted}/`));
}
