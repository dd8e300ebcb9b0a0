/** A stand-in for the three providers' streaming APIs, on loopback. It keeps what it was asked. */

import { zstdDecompressSync } from "node:zlib";

const anthropicEvents = (text) => [
  {
    type: "message_start",
    message: { id: "m", type: "message", role: "assistant", content: [], usage: { input_tokens: 1, output_tokens: 1 } },
  },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text } },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 1 } },
  { type: "message_stop" },
];

const openAiEvents = (text) => [
  { type: "response.created", response: { id: "r" } },
  {
    type: "response.output_item.done",
    item: { type: "message", id: "m", role: "assistant", content: [{ type: "output_text", text }] },
  },
  { type: "response.completed", response: { id: "r" } },
];

const googleAnswer = (text) => ({
  candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: "STOP" }],
});

function stream(events) {
  const parts = events.map((event) =>
    `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`
  );
  return new Response(parts.join(""), { headers: { "Content-Type": "text/event-stream" } });
}

/** Every model answers `reply`. Use it with `await using`. */
export function standInModel(reply) {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    // Codex tries a WebSocket first, and takes this status to mean that it should use plain HTTP.
    if (request.headers.has("upgrade")) return new Response(null, { status: 426 });
    const path = new URL(request.url).pathname;
    if (request.method !== "POST") return new Response(null, { status: 404 });
    const bytes = await request.bytes();
    const isCompressed = request.headers.get("content-encoding") === "zstd";
    const body = new TextDecoder().decode(isCompressed ? zstdDecompressSync(bytes) : bytes);
    requests.push({ path, headers: [...request.headers].join("\n"), body });
    if (path.endsWith("/messages")) return stream(anthropicEvents(reply));
    if (path.endsWith("/responses")) return stream(openAiEvents(reply));
    if (path.endsWith(":streamGenerateContent")) return stream([googleAnswer(reply)]);
    return new Response(null, { status: 404 });
  });
  return { url: `http://127.0.0.1:${server.addr.port}`, requests, [Symbol.asyncDispose]: () => server.shutdown() };
}
