/** Wayland's wire format: words in the machine's byte order. A descriptor travels beside them. */

const WORD = 4;
const HEADER_BYTES = 2 * WORD;

const padded = (length: number): number => Math.ceil(length / WORD) * WORD;

/** An event, whose arguments are read in turn. Reading past the end gives blanks. */
export class WaylandEvent {
  #at = 0;

  constructor(readonly object: number, readonly opcode: number, private readonly body: Uint8Array<ArrayBuffer>) {}

  word(): number {
    return new Uint32Array(this.#take(WORD).buffer)[0] ?? 0;
  }

  words(): number[] {
    return [...new Uint32Array(this.#take(padded(this.word())).buffer)];
  }

  string(): string {
    const length = this.word();
    return new TextDecoder().decode(this.#take(padded(length)).subarray(0, Math.max(0, length - 1)));
  }

  #take(length: number): Uint8Array<ArrayBuffer> {
    const start = this.#at;
    this.#at += length;
    return this.body.slice(start, this.#at);
  }
}

export function encodeRequest(object: number, opcode: number, ...args: (number | string)[]): Uint8Array<ArrayBuffer> {
  const words = args.flatMap((argument) => {
    if (typeof argument === "number") return [argument];
    const text = new TextEncoder().encode(`${argument}\0`);
    const bytes = new Uint8Array(padded(text.length));
    bytes.set(text);
    return [text.length, ...new Uint32Array(bytes.buffer)];
  });
  return new Uint8Array(
    new Uint32Array([object, (HEADER_BYTES + WORD * words.length) << 16 | opcode, ...words]).buffer,
  );
}

/** The whole events at the start of `bytes`, and the rest. Undefined if the bytes are not events. */
export function decodeEvents(
  bytes: Uint8Array<ArrayBuffer>,
): { events: WaylandEvent[]; rest: Uint8Array<ArrayBuffer> } | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const events = [];
  let at = 0;
  while (at + HEADER_BYTES <= bytes.length) {
    const head = view.getUint32(at + WORD, true);
    const size = head >>> 16;
    if (size < HEADER_BYTES || size % WORD) return undefined;
    if (at + size > bytes.length) break;
    events.push(
      new WaylandEvent(view.getUint32(at, true), head & 0xffff, bytes.subarray(at + HEADER_BYTES, at + size)),
    );
    at += size;
  }
  return { events, rest: bytes.slice(at) };
}
