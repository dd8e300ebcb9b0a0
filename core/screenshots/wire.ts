/** A raw shot on its way through a pipe: the length of its description, the description as JSON, and the pixels. */

import type { RawShot } from "./save.ts";

const PIXEL_BYTES = 4;

/** With the history's key in hex, since the keyring may have locked since the recorder got that. */
type SentShot = RawShot & { key: string };

/** The pieces to write, in order. */
export function pack({ pixels: { bgra, ...pixels }, ...rest }: SentShot): Uint8Array[] {
  const description = new TextEncoder().encode(JSON.stringify({ ...rest, pixels }));
  return [new Uint8Array(Uint32Array.of(description.length).buffer), description, bgra];
}

/** The raw shot that `source` gives, or undefined if it ends before one is whole. */
export function unpack(source: Pick<Deno.FsFile, "readSync">): SentShot | undefined {
  function take(length: number): Uint8Array<ArrayBuffer> | undefined {
    const bytes = new Uint8Array(length);
    for (let done = 0; done < length;) {
      const count = source.readSync(bytes.subarray(done));
      if (count === null) return undefined;
      done += count;
    }
    return bytes;
  }
  const length = take(Uint32Array.BYTES_PER_ELEMENT);
  const description = length && take(new Uint32Array(length.buffer)[0]!);
  if (!description) return undefined;
  const { pixels, ...rest }: SentShot = JSON.parse(new TextDecoder().decode(description));
  const bgra = take(pixels.width * pixels.height * PIXEL_BYTES);
  return bgra && { ...rest, pixels: { ...pixels, bgra } };
}
