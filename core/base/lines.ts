const BUFFER_BYTES = 4096;

/** The lines of a byte stream of UTF-8. One buffer serves every read, where Deno would take 64 KB for each. */
export async function* linesOf(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = stream.getReader({ mode: "byob" });
  const decoder = new TextDecoder();
  for (let rest = "", buffer = new ArrayBuffer(BUFFER_BYTES);;) {
    const { value, done } = await reader.read(new Uint8Array(buffer));
    if (done) return;
    buffer = value.buffer;
    const lines = (rest + decoder.decode(value, { stream: true })).split("\n");
    rest = lines.pop()!;
    yield* lines;
  }
}

/** `value` as one line of JSON. */
export function jsonLine(value: unknown): Uint8Array {
  return new TextEncoder().encode(`${JSON.stringify(value)}\n`);
}
