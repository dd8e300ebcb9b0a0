import { cString } from "./objc.ts";
import { load } from "./symbols.ts";
import type { NativeSystem } from "./system.ts";

/** From sys/spawn.h: the new program takes the place of this one, as with exec. */
const POSIX_SPAWN_SETEXEC = 0x40;

/** A null-ended array of C strings. The strings follow it in the same buffer, so they live as long as it does. */
function stringArray(texts: string[]): Uint8Array<ArrayBuffer> {
  const strings = texts.map(cString);
  const tableBytes = (strings.length + 1) * BigUint64Array.BYTES_PER_ELEMENT;
  const block = new Uint8Array(new ArrayBuffer(strings.reduce((sum, { length }) => sum + length, tableBytes)));
  const table = new BigUint64Array(block.buffer, 0, strings.length);
  const address = BigInt(Deno.UnsafePointer.value(Deno.UnsafePointer.of(block)));
  let offset = tableBytes;
  for (const [index, string] of strings.entries()) {
    table[index] = address + BigInt(offset);
    block.set(string, offset);
    offset += string.length;
  }
  return block;
}

/**
 * Becomes `argv`, keeping this process's id, terminal and pipes. macOS then holds that program responsible for itself
 * and its children, and no longer the terminal or agent that started it. Throws if that fails.
 */
export function replaceAsResponsible(system: NativeSystem, argv: string[], env: Record<string, string>): void {
  const check = (errno: number): void => {
    if (errno !== 0) throw new Error(`It did not start: error ${errno}.`);
  };
  const c = load(system, "spawn");
  const attributes = new BigUint64Array(1);
  check(c.posix_spawnattr_init(attributes));
  try {
    check(c.posix_spawnattr_setflags(attributes, POSIX_SPAWN_SETEXEC));
    check(c.responsibility_spawnattrs_setdisclaim(attributes, 1));
    const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
    check(c.posix_spawn(null, cString(argv[0]!), null, attributes, stringArray(argv), stringArray(variables)));
  } finally {
    c.posix_spawnattr_destroy(attributes);
  }
}
