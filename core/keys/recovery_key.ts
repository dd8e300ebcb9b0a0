/** A key as text. The prefix lets the scrubber know it wherever it is shown or pasted. */

const KEY_BYTES = 32;
const PREFIX = "daybook-key-";
const ID_DIGITS = 16;

export type Key = Uint8Array;

export const randomKey = (): Key => crypto.getRandomValues(new Uint8Array(KEY_BYTES));

export const formatRecoveryKey = (key: Key): string => PREFIX + key.toHex();

/** The key in `text`, with or without its prefix, in either case, and however it was spaced or broken into lines. */
export function parseRecoveryKey(text: string): Key | undefined {
  const joined = text.toLowerCase().replace(/[\s-]/g, "");
  const digits = /daybookkey([\da-f]{64})/.exec(joined)?.[1] ?? /^[\da-f]{64}$/.exec(joined)?.[0];
  return digits === undefined ? undefined : Uint8Array.fromHex(digits);
}

/** The name of a key: the start of its hash, which gives nothing of it away. */
export function keyId(key: Key): string {
  // Loading this takes as long as a search, and opening a history with its usual key does not need it.
  const { createHash } = globalThis.process.getBuiltinModule("node:crypto");
  return createHash("sha256").update(key).digest("hex").slice(0, ID_DIGITS);
}

export const isKeyId = (text: unknown): text is string => typeof text === "string" && /^[\da-f]{16}$/.test(text);
