import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../../../tests/support/fake_desktop.ts";

const FILE = Array.from({ length: 300 }, (_, i) => `const old${i} = lookup("berth ${i}");`).join("\n");

/** An editor that shows 500 characters on each side of its caret, and reports each change as a new text. */
function inMonaco(text = FILE) {
  const rig = recorderWithFakeDesktop({ snapshots: false });
  let caret = 0;
  const view = () => text.slice(Math.max(0, caret - 500), caret + 500);
  rig.desktop.open("code");
  const options = { role: "text_area", classes: ["native-edit-context"], frames: ["file:///app"], value: view() };
  const control = rig.desktop.focus("Editor", options);
  rig.clock.advance(2000);
  function show(ms) {
    if (view() !== control.value) rig.desktop.set("Editor", view(), { removed: control.value, inserted: view() });
    rig.clock.advance(ms);
  }
  return Object.assign(rig, {
    goTo(offset, ms = 100) {
      caret = Math.max(0, Math.min(offset, text.length));
      show(ms);
    },
    type(keys) {
      for (const key of keys) {
        text = text.slice(0, caret) + key + text.slice(caret);
        caret++;
        show(50);
      }
    },
    load(other) {
      text = other;
      caret = 0;
      show(2000);
    },
    lines: () => rig.typed().map(([typed]) => typed),
  });
}

Deno.test("moving about in Monaco, and opening other files, is not typing", async () => {
  await using rig = inMonaco();
  const steps = Array.from({ length: 150 }, (_, i) => Math.round(Math.sin(i * i) * (i % 3 ? 40 : 900)));
  for (const start of [0, FILE.length]) {
    let caret = start;
    for (const step of [0, 1, 1, -1, -30, 30, ...steps]) {
      caret = Math.max(0, Math.min(caret + step, FILE.length));
      rig.goTo(caret, step % 5 ? 100 : 2000);
    }
  }
  for (const other of ["function one() {\n  return 1;\n}\n", "let two = 2;\n", "", "never typed at all\n"]) {
    rig.load(other);
  }
  assert.deepEqual(rig.lines(), []);
});

Deno.test("the lines that are typed in Monaco are kept, wherever in the file they are", async () => {
  await using rig = inMonaco();
  rig.goTo(FILE.indexOf("\n"));
  rig.type("\n// first");
  rig.goTo(FILE.indexOf("\nconst old150") + "// first\n".length);
  rig.type("\nlet tide = 42;");
  rig.goTo(Infinity);
  rig.type(" // last");
  rig.clock.advance(2000);
  rig.load("");
  rig.type("a new file");
  rig.clock.advance(2000);
  const last = 'const old299 = lookup("berth 299"); // last';
  assert.deepEqual(rig.lines(), ["// first", "let tide = 42;", last, "a new file"]);
});

Deno.test("a long run of typing in Monaco is kept whole, without the secret in it", async () => {
  await using rig = inMonaco();
  const lines = Array.from({ length: 40 }, (_, i) => `total += price${i};`);
  rig.goTo(FILE.indexOf("\nconst old150"));
  rig.type(`\n${lines.join("\n")}\ndb_password = "Zebra7731x";`);
  rig.clock.advance(2000);
  const kept = rig.lines().join("\n");
  assert.deepEqual(lines.filter((line) => !kept.includes(line)), []);
  assert.doesNotMatch(kept, /old|Zeb/);
});
