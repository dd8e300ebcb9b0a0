import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ReadError } from "../../core/ports/observer.ts";
import { flatten } from "./fake_text.ts";
import { fakeWindows, OPEN } from "./fake_windows.ts";
import { browser, element, field, group, line, page, text } from "./tree.ts";

const WEB = { ...OPEN, webOnly: true };

function focus(windows, node) {
  windows.state.focused = node;
  return windows.observer.focus(windows.key());
}

Deno.test("the focused field has its label, hints and frames, and its value is not read", () => {
  using windows = fakeWindows();
  const box = field("Card", "4111", {
    HelpText: "Number",
    AutomationId: "cc-number",
    AriaProperties: "multiline=true",
  });
  const article = page("", "An element with the role document", box);
  windows.open(browser("", page("https://shop.example/", "Shop", page("https://pay.example/", "Pay", article))));
  const { key: _, ...control } = focus(windows, box);
  const frames = ["https://pay.example/", "https://shop.example/"];
  assert.deepEqual(control, {
    size: { width: 600, height: 20 },
    role: "text_area",
    label: "Card",
    hints: ["Number", "cc-number"],
    editable: true,
    secure: false,
    frames,
  });
  assert.ok(!windows.uia.reads.includes("4111"));
});

Deno.test("a field keeps its key when its password is shown, and is refused until then", () => {
  using windows = fakeWindows();
  const box = field("Password", "hunter2", { IsPassword: true });
  windows.open([box]);
  const hidden = focus(windows, box);
  assert.throws(() => windows.observer.value(hidden, 100), ReadError);
  box.IsPassword = false;
  const shown = focus(windows, box);
  assert.deepEqual([hidden.secure, shown.secure, shown.key], [true, false, hidden.key]);
});

Deno.test("a control in another window, or in a dialog of this one, is not this window's focus", () => {
  using windows = fakeWindows();
  const [elsewhere, inDialog] = [field("Other", "x"), field("File name", "y")];
  const dialog = windows.open([elsewhere]);
  windows.open([element("Window", "Save", { NativeWindowHandle: Number(dialog) }, [inDialog])]);
  assert.deepEqual([focus(windows, elsewhere), focus(windows, inDialog)], [null, null]);
});

Deno.test("the last two controls can be read, and references do not pile up", () => {
  using windows = fakeWindows();
  const boxes = ["one", "two", "three"].map((value) => field(value, value, { IsTextPatternAvailable: false }));
  windows.open(boxes);
  const [first, ...others] = boxes.map((box) => focus(windows, box));
  assert.throws(() => windows.observer.value(first, 10), ReadError);
  assert.deepEqual(others.map((control) => windows.observer.value(control, 10).text), ["two", "three"]);
  const held = windows.heap.held().length;
  for (let turn = 0; turn < 300; turn++) focus(windows, boxes[turn % 3]);
  assert.equal(windows.heap.held().length, held);
});

Deno.test("a long value is read around the caret, wherever that is", async () => {
  using windows = fakeWindows();
  const value = Array.from({ length: 300 }, (_, n) => String.fromCharCode(0x4e00 + n)).join("");
  const box = field("Notes", value);
  windows.open([box]);
  const control = focus(windows, box);
  await fc.assert(
    fc.property(fc.nat(value.length), fc.integer({ min: 2, max: 400 }), (caret, maxChars) => {
      box.selected = [caret, caret];
      const { text, partial } = windows.observer.value(control, maxChars);
      const start = value.indexOf(text);
      assert.deepEqual([text.length, partial], [Math.min(maxChars, value.length), maxChars < value.length]);
      assert.ok(start >= 0 && start <= caret && caret <= start + text.length);
    }),
    { seed: 1 },
  );
});

Deno.test("a terminal gives its screen after bounded scrollback, without padding", () => {
  using windows = fakeWindows();
  const value = Array.from({ length: 9000 }, (_, n) => `out ${n}`.padEnd(120)).join("\r\n") + "\r\n   \0\0";
  const shown = [value.indexOf("out 8998"), value.length];
  for (const kind of [{ type: "Text", ClassName: "TermControl" }, { type: "Document", AutomationId: "Text Area" }]) {
    const terminal = element("", "PowerShell", { ...kind, IsTextPatternAvailable: true, value, shown });
    windows.open([terminal]);
    const control = focus(windows, terminal);
    assert.deepEqual([control.role, control.editable], ["terminal", false]);
    assert.deepEqual(windows.observer.value(control, 160), {
      text: "out 8996\nout 8997\nout 8998\nout 8999",
      partial: true,
    });
    assert.equal(windows.observer.visible(windows.key(), OPEN, 1000).text, "out 8998\nout 8999");
  }
});

Deno.test("a selection in a field goes through the filter", () => {
  using windows = fakeWindows();
  const box = field("Notes", "keep this part", { selected: [5, 9] });
  windows.open([box]);
  windows.state.focused = box;
  const select = (filter) => windows.observer.selection(windows.key(), filter, 100);
  assert.deepEqual(select(OPEN), { text: "this", partial: false });
  assert.deepEqual([select({ ...OPEN, field: () => "" }), select(WEB)], [null, null]);
});

Deno.test("no selection across a page holds anything of a refused field or of an iframe", () => {
  using windows = fakeWindows();
  const content = page(
    "https://a.example/",
    "A",
    line("abc", field("PIN", "1234"), "def"),
    group(field("Name", "xyz"), page("https://vault.example/", "V", text("56789"), field("Note", "000"))),
    text("ghi"),
  );
  windows.open(browser("", content));
  windows.state.focused = content;
  const filter = {
    webOnly: true,
    frame: (url) => !url.includes("vault"),
    field: ({ label }, read) => label === "PIN" ? "" : read(),
  };
  const { text: all } = flatten(content);
  for (let start = 0; start < all.length; start++) {
    for (let end = start; end <= all.length; end++) {
      content.selected = [start, end];
      const selected = windows.observer.selection(windows.key(), filter, 100)?.text ?? "";
      assert.equal(selected.replaceAll("\n", ""), all.slice(start, end).replace(/[\d\n]/g, ""));
    }
  }
  assert.doesNotMatch(windows.uia.reads.join(), /\d/);
});
