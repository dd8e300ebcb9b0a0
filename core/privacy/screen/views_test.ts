import assert from "node:assert/strict";
import * as fc from "fast-check";
import { fence } from "../../base/fence.ts";
import { withoutOwnOutput } from "../own_output/mod.ts";
import { scrub } from "../scrub/mod.ts";
import { Views } from "./views.ts";

const PASSWORD = "Vq7mXt2LpZ9wKd4R";
const KEY = "Hq8Lw2Xc9Vb4Nm1Kj8Hg5Fd3Sa6Po0IuYt2RZq7Bn3Cx5Ze1Ar9Ty6Ui4Op2Mk8Jh0Gf7Ds5Wq3El1Rv6Tb";
const ENV = [
  "APP_NAME=harbour",
  `DATABASE_URL=postgres://harbour_application_user_for_the_reporting_service:${PASSWORD}@db.example.com:5432/harbour`,
  `STRIPE_KEY=${["sk", "live", KEY].join("_")}`,
  "LOG_LEVEL=debug",
];

const wrap = (line, width) => line.match(RegExp(`.{1,${width}}`, "gu")) ?? [""];
const wrapAll = (lines, width) => lines.flatMap((line) => wrap(line, width));
const beside = (left, right, width, border = "│") =>
  Array.from({ length: 24 }, (_, i) => (left[i] ?? "").padEnd(width) + border + (right[i] ?? ""));
const inScreen = (
  left,
  right,
  width,
) => [...beside(left, right, width, " "), `${"   0 bash".padEnd(width)}   11 vim a`];
const numbered = (lines, width, gutter, repeats) =>
  lines.map((line, i) =>
    wrap(line, width - gutter).map((row, j) => `${j && !repeats ? "" : i + 1} `.padStart(gutter) + row)
  );

function viewer(role = "terminal") {
  const views = new Views();
  return (rows) =>
    scrub(views.clean({ app: "app", window: "w" }, { key: "k", role }, rows.join("\n")).panes.join("\n"));
}

function assertNoPart(kept, what) {
  for (const secret of [PASSWORD, KEY]) {
    for (let at = 0; at + 4 <= secret.length; at++) {
      assert.ok(!kept.includes(secret.slice(at, at + 4)), `${what}\n${kept}`);
    }
  }
}

const OTHER = ["$ make", "error 7: no rule", "$"];
const LAYOUTS = {
  "left pane": (width) => beside(wrapAll(ENV, width), OTHER, width),
  "right pane": (width) => beside(OTHER, wrapAll(ENV, width), 30),
  "beside wide characters": (width) =>
    beside(OTHER, wrapAll(ENV, width), 30).map((row, i) => i > 2 && i % 2 ? row.replace("    ", "港口") : row),
  frames: (width) =>
    beside(beside([], wrapAll(ENV, width), 0), [], width + 1).map((row, i) => `${row}│${(OTHER[i] ?? "").padEnd(20)}│`),
  "GNU screen, left": (width) => inScreen(wrapAll(ENV, width), OTHER, width),
  "GNU screen, right, under a wide pane": (width) => [
    "x".repeat(100),
    "   2 top",
    ...inScreen(OTHER, wrapAll(ENV, width), 30),
    "host 12:30",
  ],
  "vim split": (width) => beside(numbered(ENV, width, 4).flat(), OTHER, width, "|"),
  "less in a pane": (width) => beside(OTHER, numbered(ENV, width, 8, true).flat(), 30),
  less: (width) => numbered(ENV, width, 8, true).flat(),
  "less, wrapped by the terminal": (width) => numbered(ENV, width, 8, true).map((rows) => rows.join("")),
  "vim, wrapped by the terminal": (width) => numbered(ENV, width, 4).map((rows) => rows.join("")),
  "vim with a sign on each further row": (width) =>
    ENV.flatMap((line, i) => [
      `  ${i + 1} ${line.slice(0, width)}`,
      ...line.length > width ? wrap(line.slice(width), width - 2).map((row) => `    > ${row}`) : [],
    ]),
  "less -S": (width) => ENV.map((line) => line.length > width + 20 ? `${line.slice(0, width + 19)}>` : line),
  "plain rows": (width) => wrapAll(ENV, width),
};

Deno.test("no part of a wrapped secret is kept of any layout at any width, and the text beside it is", () => {
  for (const [name, layout] of Object.entries(LAYOUTS)) {
    for (let width = 32; width <= 100; width++) {
      const rows = layout(width);
      const kept = viewer()(rows);
      assertNoPart(kept, `${name}, ${width} wide`);
      assert.match(kept, /APP_NAME=harbour[^]*LOG_LEVEL=debug/, `${name}, ${width} wide`);
      if (rows.join().includes("error 7")) assert.match(kept, /^error 7: no rule$/m, `${name}, ${width} wide`);
    }
  }
});

const HEADING = "The notes of the harbour project, in a heading that is longer than any row of the terminal under it"
  .repeat(2);
const inPage = (rows) =>
  scrub(new Views().cleanPage({ app: "app", window: "w" }, [HEADING, ...rows, "Help"].join("\n"), []));

Deno.test("no part of a secret is kept that wraps in a terminal in a web page, or in a pane of one", () => {
  for (
    const name of ["plain rows", "left pane", "right pane", "vim split", "less", "less in a pane", "GNU screen, left"]
  ) {
    for (let width = 32; width <= 100; width++) {
      const kept = inPage(LAYOUTS[name](width));
      assertNoPart(kept, `${name}, ${width} wide`);
      assert.match(kept, /harbour project[^]*APP_NAME=harbour[^]*LOG_LEVEL=debug[^]*Help/, `${name}, ${width} wide`);
    }
  }
});

Deno.test("a page without a cut secret keeps its layout, and the lines under its links and settings", () => {
  const sums = ["0f", "a7", "3c"].map((pair, i) => `${pair.repeat(32)}  harbour-${i}.tar`);
  const settings = ["Open the harbour at https://example.com", "Next", `export HARBOUR_PASSWORD=${PASSWORD}`, "make"];
  for (const rows of [sums, settings, beside(OTHER, OTHER, 30), ["  1 first", "  2 second", "  3 third"]]) {
    assert.equal(inPage(rows), scrub([HEADING, ...rows, "Help"].join("\n")));
  }
});

Deno.test("what a pause left in a page's terminal stays out, and another page of that window is kept whole", () => {
  const views = new Views();
  const where = { app: "app", window: "w" };
  const see = (url, ...rows) => views.cleanPage(where, ["Cloud shell", ...rows].join("\n"), [url]).split("\n").slice(1);
  const before = ["ada@box:~$ make", "built"];
  const paused = ["ada@box:~$ cat diary", "dear diary"];
  const after = ["ada@box:~$ ls", "harbour.txt"];
  views.noteTerminalIn(where, "https://shell.example/");
  assert.deepEqual(see("https://shell.example/", ...before), before);
  views.notePause(() => true);
  assert.deepEqual(see("https://news.example/", "High tide at six"), ["High tide at six"]);
  assert.deepEqual(see("https://shell.example/#2", ...before, ...paused), before);
  assert.deepEqual(see("https://shell.example/#2", ...before, ...paused, ...after), [...before, ...after]);
});

Deno.test("a row that was secret stays so when what explains it has scrolled off", () => {
  const lines = [...ENV, "password:", "  lemontree77", "$ make", "error 7"];
  for (const role of ["terminal", "text_area"]) {
    for (let width = 32; width <= 100; width++) {
      const view = viewer(role);
      view(lines);
      const rows = wrapAll(lines, width);
      for (let top = 0; top < rows.length; top++) {
        const kept = view(rows.slice(top));
        assertNoPart(kept, `${role}, ${width} wide`);
        assert.match(kept, /error 7$/);
        assert.doesNotMatch(kept, /lemontree/);
      }
    }
  }
});

Deno.test("an unexplained run at the top of a view goes, and names, paths and commits there stay", () => {
  for (const row of [`${PASSWORD.slice(2)}@db.example.com:5432/harbour`, PASSWORD.slice(5), `${KEY.slice(-12)}"`]) {
    assertNoPart(viewer()([row, "$ ls"]), row);
  }
  const ordinary = ["src/App2Test.tsx:12: error", "a1b2c3d Fix the build", "2027-01-02T08:14:03.120Z up", "x86_64"];
  for (
    const row of [...ordinary, "getElementById", "kim@box:~/src$ ls", "git@example.com:kim/x.git", "0f".repeat(20)]
  ) {
    assert.equal(viewer()([row, "$ ls"]), `${row}\n$ ls`);
  }
});

Deno.test("daybook's output in one pane takes nothing from the others", () => {
  const own = ["$ daybook start", "Recording."];
  const work = ["building harbour", "error 7: no rule"];
  for (const rows of [beside(own, work, 40), beside(work, own, 40), [...own, "─".repeat(80), ...work]]) {
    const kept = viewer()(rows);
    assert.match(kept, /building harbour\nerror 7: no rule/);
    assert.doesNotMatch(kept, /daybook|Recording/);
  }
});

Deno.test("tables, trees and numbered output are left as they are", () => {
  const people = ["Kim", "Alexandra", "Jo", "Sam", "Noor", "Li"];
  for (
    const rows of [
      people.map((name, i) => `│ ${name.padEnd(12)} │ ${i}0 years │`),
      people.map((name, i) => ` ${name.padEnd(12)} | room number ${i}`),
      ["$ uniq -c", ...people.map((name, i) => `   ${i} ${name.padEnd(16)}   ${i} visits`)],
      ["src", "├── a", ...people.map((name) => `│   ├── ${name}`)],
      ["$ history", ...people.map((name, i) => `  ${501 + i}  ssh ${name}`), "$"],
    ]
  ) assert.equal(viewer()(rows), rows.join("\n"));
});

Deno.test("indent guides are not daybook's gutter, and a screenful of an answer that holds code still is", () => {
  const code = ["function f() {", "\tif (a) {", "\t\treturn 1;", "\t}", "\tthrow b;", "}"];
  for (const step of [2, 4, 8]) {
    const rows = code.map((row) => row.replaceAll("\t", "┆".padEnd(step)));
    assert.equal(withoutOwnOutput(rows.join("\n")), rows.join("\n"));
    assert.equal(viewer()(rows.map((row, i) => `  ${i + 1} ${row}`)), rows.join("\n"));
    const answer = fence(code.join("\n").replaceAll("\t", " ".repeat(step))).split("\n").slice(1, -1);
    assert.equal(withoutOwnOutput(answer.join("\n")), "");
  }
});

Deno.test("any screen can be split and cleaned, and keeps its words", () => {
  const piece = fc.constantFrom(
    "\n",
    "\n",
    "│",
    "|",
    "  1 ",
    "  2 ",
    " ",
    "\t",
    "港",
    "─".repeat(20),
    "plain text",
    "   0 sh      ",
  );
  fc.assert(
    fc.property(fc.array(piece, { size: "large" }), (pieces) => {
      const screen = pieces.join("");
      assert.equal(viewer()([screen]).split("plain").length, screen.split("plain").length);
    }),
    { seed: 3, numRuns: 300 },
  );
});
