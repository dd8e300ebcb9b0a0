import assert from "node:assert/strict";
import * as fc from "fast-check";
import { recorderWithFakeDesktop } from "../../../tests/support/fake_desktop.ts";
import { erase } from "../../operations/erase/erase.ts";
import { settingsSchema } from "../../settings/schema.ts";
import { OcrSource } from "./source.ts";
import { cutIntoRows } from "./strips.ts";
import { parseWords } from "./tesseract.ts";

const WIDTH = 400;
const HEIGHT = 300;
const RUN_MS = 500;

/** A recorder whose camera draws each line as a row of bars, which the recogniser knows by its length. */
function stage(initial = { ocr: { apps: ["XTerm"] } }) {
  const known = [];
  const world = { lines: [], shots: 0, runs: [], drawn: true, fails: false };
  let settings = settingsSchema.parse(initial);

  function shoot() {
    world.shots++;
    const colours = new Int32Array(WIDTH * HEIGHT);
    world.lines.forEach((line, row) => {
      if (!known.includes(line)) known.push(line);
      for (let y = 0; y < 10; y++) {
        for (let bar = 0; bar <= known.indexOf(line); bar++) {
          colours[(row * 20 + y + 4) * WIDTH + 8 + 2 * bar] = 0xffffff;
        }
      }
    });
    return { width: WIDTH, height: HEIGHT, bgra: new Uint8Array(colours.buffer) };
  }

  function redrawn() {
    const { drawn } = world;
    world.drawn = false;
    return drawn;
  }

  async function recognise(strips) {
    const lines = strips.map(({ width }) => known[(width - 1) / 2]);
    world.runs.push(lines);
    await world.held;
    if (world.fails) throw new Error("no data");
    const wordsOf = (text) => [[{ text, left: 0, right: 8 * text.length }]];
    return new Map(strips.map(({ key }, at) => [key, wordsOf(lines[at])]));
  }

  const parts = {
    camera: { shoot, redrawn, close() {} },
    recognise,
    settings: () => settings,
    ownMs: () => 0,
    tesseractMs: () => world.runs.length * RUN_MS,
  };
  const source = new OcrSource(parts);
  const run = recorderWithFakeDesktop(initial, [source]);
  parts.observer = run.desktop.observer;
  run.desktop.open("xterm", { accessible: false });

  async function wait(ms) {
    for (let waited = 0; waited < ms; waited += 200) {
      run.clock.advance(200);
      for (let turn = 0; turn < 5; turn++) await null;
    }
  }

  return Object.assign(run, {
    world,
    source,
    wait,
    show(lines, ms = 6000) {
      Object.assign(world, { lines, drawn: true });
      return wait(ms);
    },
    set(more) {
      settings = run.configure({ ...initial, ...more });
    },
  });
}

Deno.test("OCR reads only the rows that changed, and takes no picture of a still window", async () => {
  await using run = stage();
  await run.show(["$ make", "error: no rule"]);
  await run.show(["error: no rule", "$ export GITHUB=ghp R71Oa8Kq2Zx 9Lm4Tt0Vb7Nc1Xy5Pw3Hs"]);
  assert.deepEqual(run.world.runs.map((lines) => lines.length), [2, 1]);
  assert.deepEqual(run.snapshots(), ["$ make\nerror: no rule", "error: no rule\n$ export GITHUB=[REDACTED_TOKEN]"]);
  assert.ok(run.events("content.snapshot").every(({ source }) => source === "ocr"));
  const { shots } = run.world;
  await run.wait(60_000);
  assert.deepEqual([run.world.shots, run.world.runs.length], [shots, 2]);
});

Deno.test("a busy window gets its share of a core, and what it ends with is read at once", async () => {
  await using run = stage();
  for (let second = 0; second < 150; second++) {
    await run.show(Array.from({ length: 12 }, (_, row) => `line ${second + row}`), 1000);
  }
  assert.ok(run.world.runs.length > 0 && run.world.runs.length * RUN_MS < 0.025 * 150_000, `${run.world.runs.length}`);
  await run.show(["the build failed"], 7000);
  assert.equal(run.snapshots().at(-1), "the build failed");
});

Deno.test("no picture is taken of an app that is unlisted, excluded or a browser, or while nothing is recorded", async () => {
  await using run = stage({ ocr: { apps: ["xterm", "firefox", "keepassxc"] } });
  run.desktop.open("xterm", { title: "my password" });
  await run.show(["words"]);
  for (const app of ["kitty", "firefox", "keepassxc"]) {
    run.desktop.open(app, { accessible: false });
    await run.show(["words"]);
  }
  run.desktop.open("xterm", { title: "xterm" });
  for (const off of [{ pause: {} }, { enabled: false }, { snapshots: false }, { content: false }, { ocr: {} }]) {
    run.set(off);
    await run.show(["words"]);
  }
  assert.equal(run.world.shots, 0);
});

Deno.test("a window with a password field is not read", async () => {
  await using run = stage();
  run.desktop.open("xterm", { accessible: true });
  run.desktop.focus("Password", { secure: true });
  await run.show(["swordfish"]);
  assert.deepEqual(run.world.runs, []);
});

Deno.test("what a pause left on screen stays out, also when it is then read differently", async () => {
  await using run = stage();
  await run.show(["$ ls", "notes"]);
  run.set({ pause: {} });
  await run.show(["$ ls", "notes", "the merger is on Friday"]);
  run.set({});
  await run.wait(6000);
  await run.show(["$ ls", "notes", "the rnerger is on Friday", "$ date"]);
  assert.deepEqual(run.snapshots().at(-1), "$ ls\nnotes\n$ date");
  assert.ok(!run.snapshots().join().includes("Friday"));
});

Deno.test("daybook's answers and a password manager's stay out", async () => {
  await using run = stage();
  await run.show(["$ daybook query refused", "an old error", "$ date"]);
  await run.show(['melbox: "$ pass show mail', "bluebird", "me@box:°$ date"]);
  assert.deepEqual(run.snapshots(), ["$ date", "me@box:~$ date"]);
});

Deno.test("an erase keeps out what was on screen, whether or not it had been read", async () => {
  await using run = stage();
  await run.show(["the first private line"]);
  await run.show(["the first private line", "another thing not yet read"], 200);
  await erase(run.context, { all: true });
  await run.wait(6000);
  await run.show(["the first private line", "another thing not yet read", "new work"]);
  assert.deepEqual(run.snapshots(), ["new work"]);
});

Deno.test("what settled just before the user left is stored with its own visit, unless recording is paused", async () => {
  await using run = stage();
  for (const [line, more] of [["the last error", {}], ["a later error", { pause: {} }]]) {
    run.desktop.open("xterm");
    await run.show(["$ make"]);
    const release = Promise.withResolvers();
    run.world.held = release.promise;
    await run.show(["$ make", line], 3000);
    run.desktop.open("mail");
    run.set(more);
    await run.wait(1000);
    run.set({});
    release.resolve();
    await run.wait(1000);
  }
  const errors = run.events("content.snapshot").filter(({ text }) => text.includes("error"));
  assert.deepEqual(errors.map(({ app, text }) => [app.id, text]), [["xterm", "$ make\nthe last error"]]);
});

Deno.test("a failing Tesseract is a problem until it works again", async () => {
  await using run = stage();
  run.world.fails = true;
  await run.show(["words"], 20_000);
  assert.match(run.source.problem.cause, /Tesseract fails/);
  assert.equal(run.world.runs.length, 1);
  run.world.fails = false;
  await run.wait(20_000);
  assert.deepEqual([run.source.problem, run.snapshots()], [undefined, ["words"]]);
});

Deno.test("any picture is cut into strips that lie inside it, and any output of Tesseract is parsed", () => {
  const size = fc.integer({ min: 0, max: 70 });
  const colours = fc.array(fc.constantFrom(0, 0xffffff, 0x3060c0), { minLength: 1, maxLength: 40 });
  fc.assert(
    fc.property(size, size, colours, (width, height, pattern) => {
      const pixels = Int32Array.from({ length: width * height }, (_, at) => pattern[at % pattern.length]);
      const strips = cutIntoRows({ width, height, bgra: new Uint8Array(pixels.buffer) }).flatMap((row) => row.strips);
      return strips.every((strip) => !strip || (strip.left + strip.width <= width && strip.height <= height));
    }),
    { seed: 1 },
  );
  const row = fc.array(fc.oneof(fc.constant("5"), fc.string()), { maxLength: 13, size: "max" });
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      const words = parseWords(rows.map((cells) => cells.join("\t")).join("\n"), (x) => ({ strip: { key: "" }, x }));
      return [...words.values()].flat(2).every(({ text, right }) => text && Number.isFinite(right));
    }),
    { seed: 1 },
  );
});
