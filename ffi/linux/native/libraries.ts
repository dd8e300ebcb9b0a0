import { join } from "node:path";
import { ifExists } from "../../../core/base/files.ts";
import { cString } from "./c.ts";
import { dataFolders } from "./xdg.ts";

/** Something that the system must have, and the Debian package that brings it. */
export interface Requirement {
  name: string;
  debian: string;
}

const LIBRARIES: Requirement[] = [
  { name: "libatspi.so.0", debian: "libatspi2.0-0" },
  { name: "libdbus-1.so.3", debian: "libdbus-1-3" },
  { name: "libxcb.so.1", debian: "libxcb1" },
];
const BUS_LAUNCHER: Requirement = { name: "the accessibility bus", debian: "at-spi2-core" };

/** Deno's own `dlopen` unloads a library at exit, which crashes a thread that the library has started. */
export const DL = {
  dlopen: { parameters: ["buffer", "i32"], result: "pointer" },
} as const satisfies Deno.ForeignLibraryInterface;
const RTLD_LAZY = 1;

/** Whether the dynamic linker finds the library, which then stays loaded. */
export function loads(library: string): boolean {
  return Deno.dlopen("libdl.so.2", DL).symbols.dlopen(cString(library), RTLD_LAZY) !== null;
}

/** What recording needs and this system lacks. */
export function missingPackages(): Requirement[] {
  const service = (folder: string): string => join(folder, "dbus-1", "services", "org.a11y.Bus.service");
  const hasBus = [...dataFolders(), "/usr/share"].some((folder) => ifExists(() => Deno.statSync(service(folder))));
  return [...LIBRARIES.filter(({ name }) => !loads(name)), ...hasBus ? [] : [BUS_LAUNCHER]];
}
