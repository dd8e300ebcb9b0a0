import assert from "node:assert/strict";
import * as fc from "fast-check";
import { decodeEvents, encodeRequest } from "./wire.ts";

const SEED = { seed: 1 };

Deno.test("messages come out as they went in, wherever the stream is cut", async () => {
  const message = fc.tuple(fc.nat(), fc.nat(0xffff), fc.string({ unit: "grapheme" }), fc.nat());
  const property = fc.property(fc.array(message), fc.nat(), (messages, cut) => {
    const bytes = new Uint8Array(messages.flatMap((parts) => [...encodeRequest(...parts)]));
    const at = cut % (bytes.length + 1);
    const first = decodeEvents(bytes.slice(0, at));
    const second = decodeEvents(new Uint8Array([...first.rest, ...bytes.slice(at)]));
    const read = [...first.events, ...second.events].map((e) => [e.object, e.opcode, e.string(), e.word()]);
    assert.deepEqual([read, second.rest.length], [messages, 0]);
  });
  await fc.assert(property, SEED);
});

Deno.test("any bytes are events or are refused, and any event can be read", async () => {
  const property = fc.property(fc.array(fc.oneof(fc.nat(), fc.nat(8).map((n) => n << 18))), (words) => {
    for (const event of decodeEvents(new Uint8Array(new Uint32Array(words).buffer))?.events ?? []) {
      assert.ok(event.string().length + event.words().length <= 4 * words.length);
    }
  });
  await fc.assert(property, { ...SEED, numRuns: 2000 });
});
