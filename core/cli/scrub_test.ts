import assert from "node:assert/strict";
import { scratch } from "../../tests/support/scratch.ts";
import { expand, Random } from "../../tests/support/scrub/cases.ts";

const token = expand(new Random("command"), "ghp_{a36}");

Deno.test("scrub copies text exactly, apart from its secrets", async () => {
  await using app = scratch();
  const line = `café 😀 ${token}\r\n`;
  const { code, stdout } = await app.run(["scrub"], { input: `${line.repeat(20_000)}end` });
  assert.equal(code, 0);
  assert.ok(stdout === `${"café 😀 [REDACTED_API_KEY]\r\n".repeat(20_000)}end`);
});

Deno.test("scrub --json prints the text as one JSON object", async () => {
  await using app = scratch();
  const { stdout } = await app.run(["scrub", "--json"], { input: `"${token}"\n` });
  assert.deepEqual(JSON.parse(stdout), { text: '"[REDACTED_API_KEY]"\n' });
});

Deno.test("scrub passes lines on while its input is still open", async () => {
  await using app = scratch();
  const child = app.spawn(["scrub"], { stdin: "piped", stderr: "null" });
  const [writer, reader] = [child.stdin.getWriter(), child.stdout.getReader()];
  await writer.write(new TextEncoder().encode(`first\n${token.slice(0, 6)}`));
  assert.equal(new TextDecoder().decode((await reader.read()).value), "first\n");
  await writer.write(new TextEncoder().encode(token.slice(6)));
  await writer.close();
  reader.releaseLock();
  assert.equal((await child.output()).stdout.length, "[REDACTED_API_KEY]".length);
});

Deno.test("scrub --jsonl keeps other fields and names bad lines without repeating them", async () => {
  await using app = scratch();
  const input = [
    `\ufeff{"id":12345678901234567890,"text":"use ${token}","tags":[1.50,null]}\r`,
    "",
    `{"text":"${token}`,
    '["text"]',
    '{"text":12345678901234567890}',
    '{"kind":"gap"}',
  ].join("\n");
  const { code, stdout, stderr } = await app.run(["scrub", "--jsonl", "--json"], { input });
  assert.equal(
    stdout,
    '{"id":12345678901234567890,"text":"use [REDACTED_API_KEY]","tags":[1.50,null]}\n{"kind":"gap"}\n',
  );
  assert.equal(code, 1);
  assert.match(
    stderr,
    /line 3 is not valid JSON\n.*line 4 is not a JSON object\n.*line 5 has a "text" that is not a string\n.*3 bad lines/,
  );
  assert.ok(!stderr.includes(token));
});
