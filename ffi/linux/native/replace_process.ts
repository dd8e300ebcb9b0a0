import { addressOf, cString } from "./c.ts";

export const EXEC = {
  execv: { parameters: ["buffer", "buffer"], result: "i32" },
} as const satisfies Deno.ForeignLibraryInterface;

/** Becomes `argv`, keeping this process's id and terminal. It returns only if that fails. */
export function replaceProcess(argv: string[]): void {
  const strings = argv.map(cString);
  Deno.dlopen("libc.so.6", EXEC).symbols.execv(strings[0]!, new BigUint64Array([...strings.map(addressOf), 0n]));
}
