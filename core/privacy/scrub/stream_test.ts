import assert from "node:assert/strict";
import { chunks, expand, generate, Random } from "../../../tests/support/scrub/cases.ts";
import { OPEN } from "../../../tests/support/scrub/open_suite.ts";
import { SETTINGS } from "../../../tests/support/scrub/settings_suite.ts";
import { scrub } from "./mod.ts";
import { createScrubStream } from "./stream.ts";

function streamed(text, size) {
  const stream = createScrubStream();
  const pieces = chunks(text, size).map((piece) => stream.push(piece));
  assert.ok(pieces.some(Boolean), "everything was held back");
  return pieces.join("") + stream.end();
}

Deno.test("a stream gives what the whole text gives, wherever it is cut", () => {
  const text = [1, 2, 3].flatMap((seed) => [...generate(OPEN, seed), ...generate(SETTINGS, seed)])
    .map((each) => each.text).join("\n\n");
  const whole = scrub(text);
  for (const size of [997, 65_536, 900_011]) assert.ok(streamed(text, size) === whole, `pieces of ${size}`);
});

Deno.test("a stream does not split a character", () => {
  const stream = createScrubStream();
  const first = stream.push(`${"😀".repeat(450_000)}a`);
  assert.ok(first && first.isWellFormed());
  assert.ok(first + stream.end() === `${"😀".repeat(450_000)}a`);
});

Deno.test("a secret longer than what a stream holds is removed whole", () => {
  const text = `API_TOKEN=${expand(new Random("stream"), "{a1000}").repeat(2000)} done`;
  assert.equal(streamed(text, 65_536).slice(0, 100), "API_TOKEN=[REDACTED_TOKEN] done");
});

Deno.test("lines that were passed on early still label what follows", () => {
  const stream = createScrubStream();
  assert.equal(stream.push("Password:\nZeb") + stream.flushLines(), "Password:\n");
  assert.equal(stream.push("ra9!kite\n") + stream.end(), "[REDACTED_PASSWORD]\n");
});

Deno.test("a pause after any line lets no part of a secret out, and holds back no ordinary line", () => {
  const phrase = "ribbon crater velvet oxygen hybrid salmon tunnel jaguar mirror pigeon fossil walnut".split(" ");
  const secrets = [
    "4111\n1111\n1111\n1111",
    "pay with 4111 1111\n1111 1111",
    phrase.map((word, n) => `${n + 1}. ${word}`).join("\n"),
    `${phrase.slice(0, 6).join(" ")}\n${phrase.slice(6).join(" ")}`,
  ];
  for (const secret of secrets) {
    const text = `INFO started on port 8080\n${secret}\nINFO stopped\n`;
    const stream = createScrubStream();
    const passed = text.split(/(?<=\n)/).map((line) => stream.push(line) + stream.flushLines());
    assert.equal(passed[0], "INFO started on port 8080\n");
    assert.notEqual(scrub(text), text);
    assert.equal(passed.join(""), scrub(text));
  }
});
