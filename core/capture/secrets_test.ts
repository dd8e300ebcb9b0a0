import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../tests/support/fake_desktop.ts";

const PHRASE = "legal winner thank year wave sausage worth useful legend prison thumb yellow";
const stored = (rig) => rig.events().map(({ text }) => text ?? "").join("\n");

function inWindow(options) {
  const rig = recorderWithFakeDesktop();
  rig.desktop.open("app", options);
  rig.clock.advance(2000);
  return rig;
}

Deno.test("what is typed in a box is judged by the caption beside it", async () => {
  for (const [text, kept] of [["Wi-Fi password:", false], ["Mot de passe", false], ["Network name:", true]]) {
    await using rig = inWindow({ text });
    for (const part of ["lemon", "Tree77x"]) {
      rig.desktop.type("", part);
      rig.clock.advance(6000);
    }
    assert.equal(/lemon/.test(stored(rig)), kept, text);
    assert.equal(rig.typed().length > 0, kept, text);
  }
});

Deno.test("the start of a phrase, an IBAN or a card that is typed slowly is not stored", async () => {
  const secrets = [[PHRASE, /thank|sausage/], ["DE89 3704 0044 0532 0130 00", /DE89|3704/], [
    "4539 1488 0343 6467",
    /4539|1488/,
  ]];
  for (const options of [{ role: "text_area", value: "notes\n" }, { role: "terminal", value: "notes\n$ echo " }]) {
    for (const [secret, part] of secrets) {
      await using rig = inWindow();
      rig.desktop.focus("Text", options);
      rig.clock.advance(1000);
      for (const group of secret.split(/(?= )/)) {
        rig.desktop.type("Text", group);
        rig.clock.advance(6000);
      }
      rig.finish();
      assert.doesNotMatch(stored(rig), part, options.role);
      assert.match(stored(rig), /notes/);
    }
  }
});

Deno.test("what only looked like such a start is stored when the typing rests or the user leaves", async () => {
  for (const then of [(rig) => rig.clock.advance(40_000), (rig) => rig.finish()]) {
    await using rig = inWindow();
    rig.desktop.type("Note", "quick brown fox");
    rig.clock.advance(3000);
    then(rig);
    assert.deepEqual(rig.typed().map(([text]) => text), ["quick brown fox"]);
  }
});

Deno.test("no box of a split card number is stored, whatever the boxes are called", async () => {
  const groups = Object.entries({ Első: "4539", Második: "1488", Harmadik: "0343", Negyedik: "6467" });
  for (const filled of [false, true]) {
    await using rig = inWindow({ text: "Checkout" });
    for (const [label, value] of groups) rig.desktop.focus(label, { value: filled ? value : "" });
    for (const [label, value] of groups) {
      if (!filled) rig.desktop.type(label, value);
      rig.clock.advance(30_000);
    }
    assert.doesNotMatch(stored(rig), /\d{4}/);
    assert.match(stored(rig), /Checkout/);
  }
});

Deno.test("no word of a phrase that is typed into numbered boxes is stored", async () => {
  await using rig = inWindow({ text: "Restore" });
  const boxes = PHRASE.split(" ").map((word, i) => [`Word ${i + 1}`, word]);
  for (const [label] of boxes) rig.desktop.focus(label);
  for (const [label, word] of [...boxes, ["Name", "savings"]]) {
    rig.desktop.type(label, word);
    rig.clock.advance(6000);
  }
  assert.deepEqual([...new Set(stored(rig).match(/\w+/g))], ["Restore", "savings"]);
});

function duringPause(rig, act) {
  rig.clock.advance(6000);
  rig.configure({ pause: {} });
  rig.clock.advance(1000);
  act();
  rig.clock.advance(1000);
  rig.configure({});
  rig.clock.advance(6000);
}

Deno.test("what was run during a pause stays out, also when it is scrolled back to", async () => {
  await using rig = inWindow();
  rig.desktop.focus("Terminal", { role: "terminal", value: "$ make\nerror 7\n$ " });
  const paused = "canary two\nbuild failed\n$ echo canary";
  duringPause(rig, () => rig.desktop.set("Terminal", paused));
  for (
    const screen of [`${paused} more`, `$ cat canary\ncanary one\n${paused}`, "canary two\n$ test\nbuild failed\n$ "]
  ) {
    rig.desktop.set("Terminal", screen);
    rig.clock.advance(6000);
  }
  assert.doesNotMatch(stored(rig), /canary/);
  assert.match(rig.snapshots().at(-1), /^\$ test\nbuild failed/m);
});

Deno.test("a page up after a pause shows nothing that was printed during it", async () => {
  await using rig = inWindow();
  rig.desktop.focus("Terminal", { role: "terminal", value: "$ " });
  const live = "canary five\ncanary six\n$ ";
  duringPause(rig, () => rig.desktop.set("Terminal", live));
  for (const screen of ["canary 3\ncanary 4", "$ cat canary\ncanary 1", live, `${live}make`, "error 7\nerror 8"]) {
    rig.desktop.set("Terminal", screen);
    rig.clock.advance(6000);
  }
  assert.doesNotMatch(stored(rig), /canary/);
  assert.match(stored(rig), /\$ make[^]*error 7/);
});

Deno.test("what was typed during a pause stays out, and the text before and after it is kept", async () => {
  await using rig = inWindow();
  rig.desktop.focus("Text", { role: "text_area", value: "agenda\n" });
  duringPause(rig, () => {
    rig.desktop.type("Other", "canary elsewhere");
    rig.desktop.type("Text", "canary diagnosis");
  });
  rig.desktop.change({ selection: "canary" });
  rig.clock.advance(2000);
  rig.desktop.type("Text", " and then\nminutes");
  rig.clock.advance(6000);
  assert.doesNotMatch(stored(rig), /canary|diagnosis/);
  assert.equal(rig.snapshots().at(-1).trim(), "agenda\nand then\nminutes");
});

function show(rig, window, value) {
  rig.desktop.open(window, { app: "app" });
  rig.desktop.focus("Text", { role: "text_area", value });
}

Deno.test("a window opened after a pause is recorded, and one from the pause is not, however late it is seen", async () => {
  await using rig = inWindow();
  duringPause(rig, () => {
    show(rig, "used", "canary diagnosis");
    rig.desktop.open("app");
  });
  show(rig, "new", "quarterly report");
  rig.clock.advance(6000);
  rig.clock.advance(16 * 60_000);
  rig.desktop.open("used");
  rig.clock.advance(6000);
  assert.deepEqual(rig.snapshots(), ["quarterly report"]);
});

Deno.test("where windows cannot be listed, any may be from the pause", async () => {
  await using rig = inWindow();
  rig.desktop.hidesWindows = true;
  duringPause(rig, () => {});
  show(rig, "unknown", "canary diagnosis");
  rig.clock.advance(6000);
  assert.deepEqual(rig.snapshots(), []);
});

Deno.test("what was typed during a pause stays out after a restart, and what is typed then is kept", async () => {
  await using rig = inWindow();
  rig.desktop.focus("Text", { role: "text_area" });
  duringPause(rig, () => rig.desktop.type("Text", "canary diagnosis"));
  rig.clock.jump(3_600_000);
  rig.crash();
  rig.clock.advance(6000);
  rig.desktop.type("Text", " and then\nminutes");
  rig.clock.advance(6000);
  assert.doesNotMatch(stored(rig), /canary|diagnosis/);
  assert.deepEqual(rig.typed(), [["and then\nminutes", "idle"]]);
});
