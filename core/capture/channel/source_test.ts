import assert from "node:assert/strict";
import * as fc from "fast-check";
import { recorderWithFakeDesktop } from "../../../tests/support/fake_desktop.ts";
import { erase } from "../../operations/erase/erase.ts";
import { MAX_MESSAGE_BYTES, MessageReader } from "./messages.ts";
import { ChannelSource } from "./source.ts";

const encode = (text) => new TextEncoder().encode(text);
const framed = (message) => `\x1e${JSON.stringify(message)}\0`;

/** A recorder with a terminal in front, and the means to write to its pipe. */
function recording(settings = {}) {
  let written;
  const source = new ChannelSource(() => {
    written = [];
    return {
      read: () => encode(written.splice(0).join("")),
      isReachable: () => true,
      close: () => written = undefined,
    };
  });
  const run = recorderWithFakeDesktop(settings, [source]);
  let count = 0;
  function send(message, ms = 1000) {
    written?.push(framed({ source: "shell", id: `7-${count}`, at: run.clock.now() / 1000, ...message }));
    run.clock.advance(ms);
  }
  function begin(more, ms) {
    count++;
    send({ type: "begin", ...more }, ms);
  }
  const end = (text, more, ms) => send({ type: "command", text, exit: 0, durationMs: 5, cwd: "/src", ...more }, ms);
  function open(...args) {
    run.desktop.open(...args);
    run.clock.advance(3000);
  }
  open("xterm");
  const commands = () => run.events("command.ran").map(({ text, app }) => `${app.id}: ${text}`);
  return Object.assign(run, { send, begin, end, open, commands, isOpen: () => written !== undefined });
}

Deno.test("a command belongs to the window that it began in, wherever the user is when it ends", async () => {
  await using run = recording();
  run.begin();
  run.open("keepassxc");
  run.end("make", { exit: 2, cwd: "/src/ghp_R7l0aB3dE5fG7hJ9kL1mN3pQ5rS7tU9vW1xY" });
  run.begin();
  run.open("xterm");
  run.end("begun in the vault");
  assert.deepEqual(run.commands(), ["xterm: make"]);
  const [{ source, exit, cwd }] = run.events("command.ran");
  assert.deepEqual([source, exit], ["shell", 2]);
  assert.match(cwd, /^\/src\/\[REDACTED/);
});

Deno.test("a command is dropped if it was typed ahead in an excluded window, or makes its window one", async () => {
  const rules = { list: [{ id: 1, include: false, kind: "title", value: "payroll" }] };
  await using run = recording({ rules });
  run.begin();
  run.open("xterm", { title: "ssh payroll" });
  run.open("xterm", { title: "xterm" });
  run.end("ssh pay");
  run.open("other", { title: "payroll" });
  run.begin();
  run.open("xterm");
  run.end("sleep 3", {}, 0);
  run.begin();
  run.end("typed ahead");
  run.send({ source: "editor", id: "8-1", type: "visible", text: "beside", around: "beside", file: "/payroll.csv" });
  assert.deepEqual(run.events().filter(({ source }) => source), []);
});

Deno.test("a command is dropped if it met a pause or an erase, lay unread, or is daybook's own", async () => {
  await using run = recording();
  run.begin();
  run.configure({ pause: {} });
  run.clock.advance(1000);
  assert.equal(run.isOpen(), false);
  run.configure({});
  run.clock.advance(500);
  run.end("across a pause");
  run.clock.advance(5000);
  run.begin();
  await erase(run.context, { since: "1m" });
  run.clock.advance(6000);
  run.end("across an erase", { durationMs: 7000 });
  run.begin({ at: run.clock.now() / 1000 - 10 });
  run.end("while frozen");
  run.begin();
  run.end("daybook query secret");
  run.begin();
  run.end("kept");
  assert.deepEqual(run.commands(), ["xterm: kept"]);
});

Deno.test("a command in the editor's terminal is stored once, as the hook knows it, and a vault's output never", async () => {
  await using run = recording();
  for (const [text, output] of [["make", "no rule"], ["cd; pass show mail", "swordfish"]]) {
    run.begin({}, 0);
    run.send({ source: "editor", id: "8-1", type: "begin" });
    run.end(text, {}, 100);
    run.end(text.split(";")[0], { source: "editor", id: "8-1", output });
  }
  run.begin({}, 0);
  run.send({ source: "editor", id: "8-1", type: "begin" });
  run.send({ type: "hidden" }, 100);
  run.end("after a space", { source: "editor", id: "8-1", output: "hidden" });
  assert.deepEqual(run.commands(), ["xterm: make", "xterm: cd; pass show mail"]);
  assert.deepEqual(run.snapshots(), ["$ make\nno rule"]);
});

Deno.test("a selection that only its label shows to be a secret is left out", async () => {
  await using run = recording();
  const selected = (text, around) => run.send({ source: "editor", id: "8-1", type: "selection", text, around });
  selected("hunter2hunter2", 'password = "hunter2hunter2"');
  selected("tide", "the tide turns");
  assert.deepEqual(run.events("selection.changed").map(({ text }) => text), ["tide"]);
});

Deno.test("valid messages are found however the bytes are cut, and whatever lies between them", () => {
  const message = (text) => ({ source: "editor", id: "1-1", at: 1, type: "problems", text });
  const parts = fc.array(fc.tuple(fc.string({ unit: "binary" }), fc.uint8Array()), { maxLength: 8 });
  fc.assert(
    fc.property(parts, fc.integer({ min: 1, max: 200 }), (parts, size) => {
      const bytes = new Uint8Array(parts.flatMap(([text, noise]) => [...noise, ...encode(framed(message(text)))]));
      const reader = new MessageReader();
      const found = [];
      for (let at = 0; at < bytes.length; at += size) found.push(...reader.push(bytes.subarray(at, at + size)));
      assert.deepEqual(found, parts.map(([text]) => message(text)));
    }),
    { seed: 20 },
  );
  const texts = (stream) => new MessageReader().push(encode(stream)).map(({ text }) => text);
  const long = framed(message("long"));
  assert.deepEqual(texts(long.slice(0, 20) + framed(message("between")) + long.slice(20)), ["between", "long"]);
  assert.deepEqual(texts(framed(message("x".repeat(MAX_MESSAGE_BYTES))) + framed(message(1)) + long), ["long"]);
  assert.deepEqual(texts(long.replace("long", "raw\n\x1b")), ["raw\n\x1b"]);
});
