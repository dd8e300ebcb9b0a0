import assert from "node:assert/strict";
import { ReadError } from "../../core/ports/observer.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { Failure } from "./fake_com.ts";
import { fakeWindows, OPEN } from "./fake_windows.ts";
import { browser, element, field, group, line, link, page, text } from "./tree.ts";

const UIA_E_TIMEOUT = 0x80131505;
const WEB = { ...OPEN, webOnly: true };
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const read = (windows, filter = OPEN, maxChars = 10_000) => windows.observer.visible(windows.key(), filter, maxChars);

Deno.test("a page reads as lines, with links inline and nothing of the browser's own", () => {
  using windows = fakeWindows();
  const paragraph = line("See ", link("the offer"), ", then sign.");
  windows.open(browser("Offer", page("https://a.example/", "Offer", paragraph, text("Next\ufffc line"))));
  assert.deepEqual(read(windows, WEB), { text: "See the offer, then sign.\nNext line", partial: false });
});

Deno.test("menus, scroll bars and hidden elements are left out", () => {
  using windows = fakeWindows();
  const menu = element("MenuBar", "", {}, [element("MenuItem", "File")]);
  const hidden = element("Text", "hidden", { IsOffscreen: true });
  const tree = element("TreeItem", "Inbox", {}, [element("TreeItem", "Receipts")]);
  windows.open([menu, hidden, line("Folders", "2"), element("ScrollBar", "Vertical"), tree]);
  assert.equal(read(windows).text, "Folders 2\nInbox\nReceipts");
});

Deno.test("nothing in a refused frame or field leaves the app", () => {
  using windows = fakeWindows();
  const inside = text("vault entry");
  const code = field("One-time code", "493817", { AutomationId: "otp" });
  const label = element("Text", "One-time code 493817", {}, [code]);
  const frame = page("https://vault.example/", "Vault", inside);
  const form = page("https://form.example/", "Form", field("Name", "Ada"));
  windows.open(browser("", page("https://a.example/", "A", text("outside"), group(group(frame), label), form)));
  const asked = [];
  const filter = {
    webOnly: true,
    frame: (url) => !url.includes("vault"),
    field: (control, value) => (asked.push(control), control.hints.includes("otp") ? "" : value()),
  };
  assert.equal(read(windows, filter).text, "outside\nAda");
  assert.deepEqual(asked.map(({ frames }) => frames), [["https://a.example/"], [
    "https://form.example/",
    "https://a.example/",
  ]]);
  assert.ok(!windows.uia.touched.has(inside));
  assert.ok(!windows.uia.reads.includes("493817"));
});

Deno.test("a dialog is not read as a part of its owner, but a child window is", () => {
  using windows = fakeWindows();
  const dialog = element("Window", "Password", { NativeWindowHandle: Number(windows.open()) }, [text("in the dialog")]);
  const pane = element("Pane", "", {}, [text("in the pane")]);
  const parent = windows.open([dialog, pane]);
  pane.NativeWindowHandle = Number(windows.open([], { parent }));
  assert.equal(read(windows).text, "in the pane");
});

Deno.test("a password is not read even if the filter asks", () => {
  using windows = fakeWindows();
  windows.open([field("Password", "hunter2", { IsPassword: true })]);
  assert.throws(() => read(windows, { ...OPEN, field: (_control, value) => value() }), ReadError);
  assert.deepEqual(windows.uia.reads, []);
});

Deno.test("an editor without a role goes through the filter, and a grid's cells in a page do not", () => {
  using windows = fakeWindows();
  const editor = element("Group", "Message", { IsTextPatternAvailable: true, IsKeyboardFocusable: true }, [
    text("draft"),
  ]);
  const cell = element("DataItem", "Invoice", { ValueIsReadOnly: false }, [text("Invoice")]);
  windows.open(browser("", page("https://a.example/", "A", text("Mail"), group(cell, editor))));
  assert.equal(
    read(windows, { ...WEB, field: ({ role, label }) => `<${role} ${label}>` }).text,
    "Mail\nInvoice\n<text_area Message>",
  );
});

Deno.test("what is scrolled out of a long page is never entered", () => {
  using windows = fakeWindows();
  const sections = numbered(200, (n) => group(...numbered(5, (m) => line(`part ${n}.${m}`))));
  windows.open(browser("", Object.assign(page("https://a.example/", "A", ...sections), { scrolled: 500, rows: 10 })));
  assert.equal(read(windows, WEB).text, numbered(10, (n) => `part ${100 + Math.floor(n / 5)}.${n % 5}`).join("\n"));
  assert.ok(windows.uia.touched.size < 250, `${windows.uia.touched.size} of 2,200 elements were looked at`);
});

Deno.test("a small subtree comes in one call", () => {
  using windows = fakeWindows();
  windows.open([text("Title"), group(...numbered(10, (n) => group(group(line(`row ${n}`)))))]);
  let searches = 0;
  windows.heap.before = (method) => void (searches += /^Find|^BuildUpdated/.test(method));
  assert.equal(read(windows).text.split("\n").length, 11);
  assert.ok(searches <= 5, `${searches} calls for 42 elements`);
});

Deno.test("only the shown rows of a 100,000-row list are created", () => {
  using windows = fakeWindows();
  const rows = numbered(100_000, (n) => element("ListItem", `row ${n}`));
  windows.open([element("List", "", { GridRowCount: rows.length, scrolled: 70_000, rows: 8 }, rows)]);
  assert.equal(read(windows).text, numbered(8, (n) => `row ${70_000 + n}`).join("\n"));
  assert.ok(windows.uia.touched.size < 20);
});

Deno.test("an editor gives the range that is shown, and a spreadsheet its cells' values", () => {
  using windows = fakeWindows();
  const value = numbered(1000, (n) => `line ${n}`).join("\r");
  const shown = [value.indexOf("line 500"), value.indexOf("\rline 502")];
  const cell = element("DataItem", "A1", { ValueIsReadOnly: false, value: "42" });
  windows.open([element("Document", "Text editor", { IsTextPatternAvailable: true, value, shown }), cell]);
  assert.equal(read(windows).text, "line 500\nline 501\n42");
});

Deno.test("a read stops at its limit and says so", () => {
  using windows = fakeWindows();
  windows.open(numbered(20, (n) => text(`line ${n}`)));
  assert.deepEqual(read(windows, OPEN, 10), { text: "line 0\nlin", partial: true });
});

Deno.test("an element that vanishes costs only itself", () => {
  using windows = fakeWindows();
  windows.open([text("before"), Object.assign(group(text("going")), { gone: true }), text("after")]);
  assert.deepEqual(read(windows), { text: "before\nafter", partial: true });
});

Deno.test("MSAA is read where UI Automation gives nothing", () => {
  using windows = fakeWindows();
  const children = [
    { role: C.ROLE_SYSTEM_STATICTEXT, name: "Total", simple: true },
    { role: C.ROLE_SYSTEM_TEXT, name: "Sum", value: "12.50", state: C.STATE_SYSTEM_FOCUSED, simple: true },
    { role: C.ROLE_SYSTEM_TEXT, value: "hunter2", state: C.STATE_SYSTEM_PROTECTED },
    { role: C.ROLE_SYSTEM_STATICTEXT, name: "hidden", state: C.STATE_SYSTEM_INVISIBLE },
    { children: [{ role: C.ROLE_SYSTEM_PUSHBUTTON, name: "Pay" }] },
  ];
  windows.user.focus = windows.open([element("Pane", "unknown control")], { msaa: { children } });
  assert.equal(read(windows).text, "Total\n12.50\nPay");
  const control = windows.observer.focus(windows.key());
  assert.deepEqual([control.label, windows.observer.value(control, 100).text], ["Sum", "12.50"]);
  windows.user.windows.get(windows.user.front).hung = true;
  assert.throws(() => read(windows), ReadError);
});

Deno.test("a time-out at any call of any read is a ReadError, and leaks nothing", () => {
  using windows = fakeWindows();
  assert.deepEqual(windows.uia.settings, { autoSetFocus: 0, connectionTimeout: 1000, transactionTimeout: 1000 });
  const [box, document] = [field("Name", "Ada"), page("https://a.example/", "A")];
  const content = page("https://a.example/", "A", line("Hello ", link("you")), box, document, text("end"));
  content.selected = [2, 17];
  windows.open(browser("A", content), { className: "Chrome_WidgetWin_1" });
  const [{ observer }, key] = [windows, windows.key()];
  const reads = [
    () => observer.visible(key, WEB, 1000),
    () => observer.page(key, { marks: true }),
    () => (windows.state.focused = box, observer.value(observer.focus(key), 2)),
    () => (windows.state.focused = content, observer.selection(key, WEB, 1000)),
  ];
  for (const attempt of reads) {
    for (let failAt = 1, calls = Infinity; calls >= failAt; failAt++) {
      calls = 0;
      windows.heap.before = () => {
        if (++calls === failAt) throw new Failure(UIA_E_TIMEOUT);
      };
      let error;
      try {
        attempt();
      } catch (thrown) {
        error = thrown;
      }
      assert.equal(error instanceof ReadError, calls >= failAt, `call ${failAt}: ${error?.stack}`);
      if (error) calls = Infinity;
    }
  }
});
