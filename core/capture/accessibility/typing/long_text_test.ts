import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../../../tests/support/fake_desktop.ts";

const ROWS = Array.from({ length: 20_000 }, (_, i) => `row ${i}`).join("\n");

/** A long document. The fake desktop's caret is at the end of the value. */
function inLongDocument() {
  const rig = recorderWithFakeDesktop({ snapshots: false });
  rig.desktop.open("editor");
  rig.desktop.focus("Text", { role: "text_area", value: ROWS });
  rig.clock.advance(2000);
  return rig;
}

Deno.test("a typo that is put right, or a deletion, does not make the text around it count as typed", async () => {
  await using rig = inLongDocument();
  rig.desktop.type("Text", " wr");
  rig.desktop.backspace("Text");
  rig.desktop.type("Text", "orld\nnext");
  rig.clock.advance(2000);
  rig.desktop.backspace("Text");
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["row 19999 world\nnext", "idle"]]);
});

Deno.test("typing at two places with no rest between keeps both", async () => {
  await using rig = inLongDocument();
  rig.desktop.type("Text", " here");
  rig.clock.advance(700);
  rig.desktop.focus("Text", { value: ROWS.slice(0, ROWS.indexOf("\nrow 15001")) });
  rig.desktop.type("Text", " and there");
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["row 19999 here", "idle"], ["row 15000 and there", "idle"]]);
});

Deno.test("typing is kept when the editor quits before it has settled", async () => {
  await using rig = inLongDocument();
  rig.desktop.type("Text", " last words");
  rig.clock.advance(700);
  rig.desktop.open("desktop", { hung: true });
  rig.clock.advance(3000);
  assert.deepEqual(rig.typed(), [["row 19999 last words", "blur"]]);
});

Deno.test("a secret typed after its label in a long document is scrubbed", async () => {
  await using rig = inLongDocument();
  rig.desktop.focus("Text", { value: `${ROWS}\ndb_password = ` });
  rig.desktop.type("Text", "Zebra7731x");
  rig.clock.advance(2000);
  assert.doesNotMatch(JSON.stringify(rig.events()), /Zebra/);
});

Deno.test("line breaks and removals that are reported as spaces lose nothing", async () => {
  await using rig = inLongDocument();
  rig.desktop.type("Text", " first!");
  rig.desktop.set("Text", `${ROWS} first`, { removed: " " });
  rig.desktop.set("Text", `${ROWS} first\n`, { inserted: "\u2029" });
  rig.desktop.type("Text", "second");
  rig.clock.advance(2000);
  assert.deepEqual(rig.typed(), [["row 19999 first\nsecond", "idle"]]);
});
