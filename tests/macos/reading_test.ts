import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ReadError } from "../../core/ports/observer.ts";
import { area, axError, element, field, group, label, line, page, password } from "./fake/elements.ts";
import { fakeMac, filter } from "./fake/mac.ts";

const MAX = 32_768;
const numbered = (count, word = "line") => Array.from({ length: count }, (_, i) => `${word} ${i}`);

function show(mac, children, appFields = {}) {
  mac.open(mac.launch("App", appFields), "window", children);
  const observer = mac.observe();
  const { key } = observer.front();
  return {
    observer,
    key,
    visible: (changes, max = MAX) => observer.visible(key, filter(changes), max),
    selection: (changes, max = MAX) => observer.selection(key, filter(changes), max),
    focus: (node) => (mac.focus(node), observer.focus(key)),
  };
}

Deno.test("a page reads as lines, with links inline and no chrome, menus, hidden text or repeated headers", () => {
  using mac = fakeMac();
  const link = element("AXLink", { frame: line(3, 100, 50) }, [label("the docs", { frame: line(3, 100, 50) })]);
  const cell = (text) => element("AXCell", { AXTitle: text }, [group({}, label(text))]);
  const header = group({}, cell("Name"), cell("Total"));
  const table = element("AXTable", { AXHeader: header }, [
    group({}, element("AXRow", {}, [cell("Name"), cell("Total")])),
    element("AXColumn", {}, [cell("Name")]),
    header,
  ]);
  const { visible } = show(mac, [
    element("AXToolbar", {}, [field("https://a.example"), element("AXRadioButton", { AXTitle: "Other tab" })]),
    page(
      "https://a.example/",
      {},
      element("AXHeading", { AXTitle: "Guide" }, [label("Guide")]),
      group({}, label("See ", { frame: line(3, 0, 100) }), link, label(".\ufffc", { frame: line(3, 150, 5) })),
      label("one block", { frame: line(5, 0, 80) }),
      label("beside it", { frame: line(5, 300, 80) }),
      label("the next", { frame: line(6) }),
      label("for screen readers", { frame: [5, 5, 1, 1] }),
      element("AXMenu", {}, [label("Cut")]),
      table,
      element("AXButton", { AXTitle: "Send" }),
    ),
  ]);
  const text = "Guide\nSee the docs.\none block beside it\nthe next\nName Total\nSend";
  assert.deepEqual(visible({ webOnly: true }), { text, partial: false });
  assert.equal(visible().text, `https://a.example\nOther tab\n${text}`);
});

Deno.test("only the rows on screen are read, wherever a long page is scrolled and however it is reported", async () => {
  const scenes = fc.record({
    columns: fc.array(fc.tuple(fc.integer({ min: 1, max: 900 }), fc.nat(100)), { minLength: 1, maxLength: 2 }),
    clipped: fc.boolean(),
  });
  await fc.assert(
    fc.property(scenes, ({ columns, clipped }) => {
      using mac = fakeMac();
      const rows = columns.flatMap(([count, percent], column) =>
        numbered(count + 100, `c${column}`).map((text, i) => ({
          text,
          column,
          at: i - Math.floor(count * percent / 100),
        }))
      );
      const isShown = ({ at }) => at >= 0 && at < 30;
      const frameOf = (row) =>
        !clipped || isShown(row)
          ? line(row.at, row.column * 400, 400)
          : [row.column * 400, row.at < 0 ? 0 : 599, 400, 1];
      const nodes = rows.map((row) => group({ frame: frameOf(row) }, label(row.text, { frame: frameOf(row) })));
      const { text } = show(mac, [page("https://a.example/", {}, ...nodes)]).visible();
      assert.deepEqual(text.split("\n"), rows.filter(isShown).map((row) => row.text));
    }),
    { seed: 11, numRuns: 40 },
  );
});

Deno.test("the end of a 5,000-paragraph page and a 100,000-row table take few messages", () => {
  using mac = fakeMac();
  const paragraphs = numbered(5000).map((text, i) => group({ frame: line(i - 4970) }, label(text)));
  assert.match(show(mac, [page("https://a.example/", {}, ...paragraphs)]).visible().text, /^line 4970\n[^]*line 4999$/);
  assert.ok(mac.messages < 400, `${mac.messages} messages`);

  const rows = numbered(100_000).map((text) => element("AXRow", {}, [label(text)]));
  const table = Object.assign(element("AXTable", { AXVisibleRows: rows.slice(500, 502) }), { children: rows });
  for (const row of rows) row.parent = table;
  mac.childrenListed = 0;
  assert.equal(show(mac, [table]).visible().text, "line 500\nline 501");
  assert.ok(mac.childrenListed < 20);
});

Deno.test("of a long document, only the part shown or edited is copied", () => {
  using mac = fakeMac();
  const whole = numbered(50_000).join("\n");
  const start = whole.indexOf("line 30000");
  const editor = area(whole, { shown: [start, 21], selected: [start, 0] });
  const { visible, focus, observer } = show(mac, [element("AXScrollArea", {}, [editor])]);
  assert.equal(visible().text, "line 30000\nline 30001");
  assert.deepEqual(observer.value(focus(editor), 22), { text: "line 29999\nline 30000\n", partial: true });
  assert.ok(mac.charsCopied < 1000);
});

Deno.test("text that claims to be all visible is cut to the screen by its bounds", () => {
  using mac = fakeMac();
  const block = label(numbered(2000).join("\n"), { frame: [0, -20_000, 800, 40_000] });
  const lines = show(mac, [page("https://a.example/", {}, block)]).visible().text.split("\n");
  assert.deepEqual(lines, numbered(1030).slice(1000));
});

Deno.test("a value is cut around the caret without splitting a character, with or without ranges", async () => {
  const cases = fc.record({
    text: fc.string({ unit: fc.constantFrom("a", "😀", "é"), maxLength: 30 }),
    caret: fc.nat(60),
    max: fc.integer({ min: 1, max: 40 }),
    noRanges: fc.boolean(),
  });
  using mac = fakeMac();
  const input = field("");
  const { observer, focus } = show(mac, [input]);
  await fc.assert(
    fc.property(cases, ({ text, caret, max, noRanges }) => {
      Object.assign(input, { AXValue: text, selected: [Math.min(caret, text.length), 0], noRanges });
      const got = observer.value(focus(input), max);
      assert.ok(text.includes(got.text) && got.text.isWellFormed() && got.text.length <= max);
      assert.ok(got.text.length >= Math.min(max - 2, text.length));
      assert.equal(got.partial, text.length > max);
    }),
    { seed: 11, numRuns: 200 },
  );
});

Deno.test("a terminal gives its screen after the scrollback that fits", () => {
  using mac = fakeMac();
  const screen = area("old\nscrolled\n$ ls\na.txt", { shown: [13, 10], settable: false });
  const { focus, observer, visible } = show(mac, [screen], { bundleId: "com.apple.Terminal" });
  assert.equal(focus(screen).role, "terminal");
  assert.deepEqual(observer.value(focus(screen), 19), { text: "scrolled\n$ ls\na.txt", partial: true });
  assert.equal(visible().text, "$ ls\na.txt");
});

Deno.test("a control is described with its label, hints and frames, and without its value", () => {
  using mac = fakeMac();
  const caption = group({}, label("Card code"));
  const input = field("123", { AXTitleUIElement: caption, AXPlaceholderValue: "CVC", AXDOMIdentifier: "csc" });
  const inner = label("hello");
  const composer = group({ editor: true, AXDescription: "Message", AXValue: { attributed: "hello" } }, inner);
  const { focus, observer } = show(mac, [
    page("https://shop.example/", {}, composer, page("https://pay.example/", {}, caption, input)),
  ]);
  const { key: _, ...control } = focus(input);
  assert.deepEqual(control, {
    role: "text_field",
    label: "Card code",
    hints: ["CVC", "csc"],
    editable: true,
    secure: false,
    frames: ["https://pay.example/", "https://shop.example/"],
  });
  assert.ok(!mac.textRead.has(input));
  assert.deepEqual([focus(inner).role, focus(inner).label], ["text_area", "Message"]);
  assert.equal(observer.value(focus(inner), 100).text, "hello");
});

Deno.test("secure fields and secure input are secure, and are not read", () => {
  using mac = fakeMac();
  const [secret, plain] = [password("hunter2"), field("typed")];
  const unsure = field("hunter3", { AXSubrole: axError(-25200) });
  const { focus, visible, observer } = show(mac, [secret, unsure, plain]);
  assert.deepEqual([secret, unsure, plain].map((node) => focus(node).secure), [true, true, false]);
  mac.secureInput = true;
  assert.equal(focus(plain).secure, true);
  assert.equal(visible().text, "");
  assert.throws(() => observer.value(focus(secret), 100), ReadError);
  assert.equal(mac.textRead.size, 0);
});

Deno.test("a control keeps its key when its password is shown, and equal hashes do not confuse two", () => {
  using mac = fakeMac({ hashes: 1 });
  const [secret, other] = [password("x"), field("y")];
  const { focus } = show(mac, [secret, other]);
  const keys = [focus(secret).key, focus(other).key];
  delete secret.AXSubrole;
  assert.notEqual(keys[0], keys[1]);
  assert.deepEqual([focus(secret).key, focus(other).key], keys);
});

Deno.test("a failed read throws, and a node that vanishes costs only itself", () => {
  using mac = fakeMac();
  const [input, fleeting] = [field("x"), label("toast")];
  const { focus, visible, observer } = show(mac, [label("before"), fleeting, label("after"), input]);
  mac.onMessage = (node) => fleeting.gone ||= node === fleeting && mac.messages > 0;
  assert.equal(visible().text, "before\nafter\nx");
  const control = focus(input);
  input.AXValue = axError(-25200);
  assert.throws(() => observer.value(control, 100), ReadError);
  const orphan = field("in some page");
  orphan.AXParent = undefined;
  orphan.parent = input.parent;
  assert.throws(() => focus(orphan), ReadError);
});

Deno.test("a tree that loops or never ends is cut short", () => {
  using mac = fakeMac();
  const loop = group({}, label("again"));
  loop.children.push(loop, loop);
  const { visible, observer, key } = show(mac, [loop]);
  assert.equal(visible().partial, true);
  assert.throws(() => observer.page(key, { marks: true }), ReadError);
  assert.deepEqual(visible({}, 8), { text: "again\nag", partial: true });
});

Deno.test("a selection across a page is exact, and leaves out a refused field or frame that it crosses", () => {
  using mac = fakeMac();
  const [first, second, third, fourth] = ["first words", "second words", "third", "fourth"].map((text) => label(text));
  const [shown, banked] = [field("revealed", { AXTitle: "Password" }), label("balance")];
  const frame = page("https://bank.example/", {}, banked);
  const blocks = [label("before"), first, second, shown, third, frame, fourth, label("after")];
  const document = page("https://a.example/", {}, ...blocks.map((node) => group({}, node)));
  const { selection } = show(mac, [document]);
  const rules = { frame: (url) => !url.includes("bank"), field: () => "" };
  const select = (...ends) => {
    document.AXSelectedTextMarkerRange = { ends: ends.map(([node, offset]) => ({ node, offset })) };
    return selection(rules)?.text;
  };
  assert.equal(select([first, 3], [first, 3]), undefined);
  assert.equal(select([first, 6], [second, 6]), "words\nsecond");
  assert.equal(select([second, 0], [fourth, 6]), "second words\nthird\nfourth");
  assert.equal(select([fourth, 6], [second, 0]), "second words\nthird\nfourth");
  assert.equal(select([banked, 0], [banked, 4]), undefined);
  assert.ok(!mac.textRead.has(shown) && !mac.textRead.has(banked));
});

Deno.test("a selection in a field goes through the filter, and one in the address bar is not web content", () => {
  using mac = fakeMac();
  const input = field("hello world", { selected: [6, 5] });
  const { focus, selection } = show(mac, [input]);
  focus(input);
  assert.equal(selection({ field: () => "" }), null);
  assert.equal(selection({ webOnly: true }), null);
  assert.equal(mac.textRead.size, 0);
  assert.deepEqual([selection(), selection({}, 3)], [{ text: "world", partial: false }, {
    text: "wor",
    partial: true,
  }]);
});

Deno.test("a Catalyst app's text is read from descriptions, but not an icon's, a container's or a page's", () => {
  using mac = fakeMac();
  const { visible } = show(mac, [
    element("AXStaticText", { AXDescription: "Ada" }),
    element("AXGenericElement", { AXDescription: "See you at noon" }),
    element("AXGenericElement", { AXDescription: "PIN 4711" }, [password("4711")]),
    element("AXButton", { AXDescription: "Attach" }),
    page("https://a.example/", {}, element("AXStaticText", { AXDescription: "unseen" })),
  ]);
  assert.equal(visible().text, "Ada\nSee you at noon");
});

Deno.test("a control in a page has its classes, by which core tells a web terminal's input", () => {
  using mac = fakeMac();
  const keyboard = area("", { AXDOMClassList: ["xterm-helper-textarea"] });
  const { focus } = show(mac, [page("https://a.example/", {}, keyboard)]);
  assert.deepEqual(focus(keyboard).classes, ["xterm-helper-textarea"]);
});
