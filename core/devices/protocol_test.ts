import assert from "node:assert/strict";
import * as fc from "fast-check";
import { boundedLines, LineTooLong, readLine, replySchema } from "./protocol.ts";

function chunked(text, size) {
  const bytes = new TextEncoder().encode(text);
  const count = Math.ceil(bytes.length / size);
  return ReadableStream.from(Array.from({ length: count }, (_, at) => bytes.subarray(at * size, (at + 1) * size)));
}

Deno.test("lines come whole however the stream is cut, and one that was cut short never comes", async () => {
  const line = fc.string({ unit: "binary" }).map((text) => JSON.stringify(text));
  const property = fc.asyncProperty(
    fc.array(line),
    line,
    fc.integer({ min: 1, max: 40 }),
    async (texts, rest, size) => {
      const lines = texts.map((text) => `${text}\n`);
      assert.deepEqual(await Array.fromAsync(boundedLines(chunked(lines.join("") + rest, size), 1000)), lines);
    },
  );
  await fc.assert(property, { seed: 24, numRuns: 100 });
});

Deno.test("a line past the limit is refused before its end", async () => {
  await assert.rejects(Array.fromAsync(boundedLines(chunked("x".repeat(100), 7), 50)), LineTooLong);
});

Deno.test("what is no reply reads as nothing", () => {
  for (const line of ["", "null", "[]", '{"answer":', '{"error":5}', '{"answer":1,"error":"x"}', "[".repeat(1e5)]) {
    assert.equal(readLine(replySchema, line), undefined);
  }
});
