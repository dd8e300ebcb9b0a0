import assert from "node:assert/strict";
import { attempt } from "../../core/ports/attempt.ts";
import { desktop } from "../support/desktop.ts";
import { isolatedTest, observe, openFilter } from "../support/desktop_observer.ts";
import { until } from "../support/scratch.ts";
import { gtkApp, widget } from "./gtk.ts";
import { longPage, paragraph, viewportReporter } from "./pages.ts";

const paragraphs = (from, count) => Array.from({ length: count }, (_, i) => paragraph(from + i)).join("");
const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join("");

/** Layouts in which what shows is not simply a run of a list's children. Each is scrolled to its middle. */
const LAYOUTS = {
  "a root as tall as the window": `<style>html, body, #root { height: 100% }</style>
    <div id=root role=main><section aria-label=all>${paragraphs(0, 300)}</section></div><footer>end</footer>`,
  "a wrapper with no box": `<div role=main style="display: contents">${paragraphs(0, 300)}</div>`,
  "columns and a float": `<aside style="float: right; width: 30%">${paragraphs(1000, 100)}</aside>
    <main style="columns: 2">${paragraphs(0, 200)}</main>`,
  "a fixed bar in 50,000 nodes": `<nav style="position: fixed; top: 0; background: white">fixed-bar</nav>${
    paragraphs(0, 7000)
  }`,
  "a long table": `<table>${numbered(2000, (i) => `<tr><td>row-${i}<td><a href=#>link-${i}</a>`)}</table>`,
  "one long text with links": `<pre>${
    numbered(3000, (i) => `log-${i} ${i % 5 ? "ok" : `<a href=#>bad-${i}</a>`}\n`)
  }</pre>`,
  "a chat that grows upwards": `<div id=scroller role=log style="height: 90vh; overflow: auto; display: flex;
    flex-direction: column-reverse">${paragraphs(0, 1500)}</div>`,
};

const SCROLL = `<script>onload = () => {
  if (window.scroller) scroller.scrollTop = -scroller.scrollHeight / 2;
  else scrollTo(0, document.documentElement.scrollHeight / 2);
  reportViewport();
}</script>`;

/** The first text of the front window that passes `test`. */
async function shown(observer, webOnly, test) {
  let text;
  await until("the text", () => {
    observer.wait(0);
    const front = attempt(() => observer.front());
    text = front?.accessible && attempt(() => observer.visible(front.key, openFilter(webOnly), 65_536).text);
    return text && test(text);
  }).catch((error) => assert.fail(`${error.message}; the last was:\n${text}`));
  return text;
}

for (const browser of ["chromium", "firefox"]) {
  isolatedTest(import.meta, `${browser}: a snapshot has the words in the viewport, and few others`, async (t) => {
    await using desk = await desktop();
    using observer = await observe(desk);
    for (const [name, body] of Object.entries(LAYOUTS)) {
      await t.step(name, async () => {
        let words;
        const report = desk.serve(async (request) => (words = await request.json(), new Response()));
        const page = `<!doctype html><title>${name}</title>${viewportReporter(report)}${SCROLL}${body}`;
        await desk[browser](desk.serve(page), { title: name });
        assert.ok((await until("the page's own report", () => words)).length > 20);
        const wordsOf = (text) => new Set(text.match(/[\w-]+/g));
        const expected = new Set(words);
        const fits = (found) => expected.isSubsetOf(found) && found.size < 1.5 * expected.size;
        await shown(observer, true, (text) => fits(wordsOf(text)));
      });
    }
    await t.step("a drop-down gives what is chosen, and a word is whole under its ruby reading", async () => {
      const page = `<title>Route</title><p>Port: <select><option>Dover<option selected>Dundee</select> today
        <p>今日は<ruby>東<rt>とう</rt>京<rt>きょう</rt></ruby>へ行く<p>予定<small style="font-size: 50%">みてい</small>`;
      await desk[browser](desk.serve(page), { title: "Route" });
      await shown(observer, true, (text) => text === "Port: Dundee today\n今日は東京へ行く\n予定みてい");
    });
  });
}

isolatedTest(
  import.meta,
  "the value of a rich text editor has its links and mentions, and no field within it",
  async () => {
    await using desk = await desktop();
    using observer = await observe(desk);
    const url = desk.serve(`<title>Draft</title><div contenteditable autofocus aria-label=Draft><p>Ask
    <span contenteditable=false>@Ada</span> about <a href=#>the plan</a>.<p>Thanks<input value=inner></div>`);
    for (const browser of ["chromium", "firefox"]) {
      await using _app = await desk[browser](url, { title: "Draft" });
      await shown(observer, true, (text) => text.includes("Thanks"));
      const control = await until("the editor", () => {
        const focused = attempt(() => observer.focus(observer.front().key));
        return focused?.label === "Draft" && focused;
      });
      assert.equal(observer.value(control, 1000).text, "Ask @Ada about the plan.\nThanks");
    }
  },
);

isolatedTest(import.meta, "scrolling, of which a browser says nothing, ends even a long wait", async () => {
  await using desk = await desktop();
  using observer = await observe(desk);
  await desk.chromium(desk.serve(longPage("Long read", 200)), { title: "Long read" });
  await shown(observer, true, (text) => text.includes("para-0-start"));
  observer.watch(observer.front().key);
  await until("quiet", () => observer.wait(300).length === 0);
  desk.launch(["xdotool", "sleep", "0.2", "key", "Next"]);
  const longWaitMs = 60_000;
  const began = performance.now();
  assert.ok(observer.wait(longWaitMs).length > 0);
  assert.ok(performance.now() - began < longWaitMs, "the wait ran out");
});

isolatedTest(
  import.meta,
  "a long text that is typed in is read around its caret, with no wait for measuring",
  async () => {
    await using desk = await desktop();
    using observer = await observe(desk);
    const page = `<title>Notes</title><p>ready</p><textarea id=notes autofocus></textarea><script>
    onkeydown = () => notes.value = ${JSON.stringify(numbered(1000, (i) => `line-${i}\n`))};
  </script>`;
    await desk.chromium(desk.serve(page), { title: "Notes" });
    await shown(observer, true, (text) => text.includes("ready"));
    const { key } = observer.front();
    observer.watch(key);
    const control = await until("the focus", () => observer.focus(key)?.editable && observer.focus(key));
    await desk.type("x");
    await until("an edit", () => observer.wait(50).some(({ type }) => type === "edit"));
    await until("the value", () => observer.value(control, 100).text.endsWith("x"));
    // Had it asked Chromium to measure, this first read would have failed.
    assert.match(observer.visible(key, openFilter(true), 65_536).text, /^ready\nline-7\d\d\n.*line-999\nx$/s);
  },
);

isolatedTest(import.meta, "of a lazy table of 100,000 rows only those on screen are read", async () => {
  await using desk = await desktop();
  using observer = await observe(desk);
  const column = (i) =>
    widget(
      "TreeViewColumn",
      { sizing: "fixed", "fixed-width": 200 },
      `<child>${widget("CellRendererText")}<attributes><attribute name="text">${i}</attribute></attributes></child>`,
    );
  const beside = widget("ListStore", { id: "rows" }, `<columns>${'<column type="gchararray"/>'.repeat(2)}</columns>`);
  const table = widget("TreeView", { model: "rows", "fixed-height-mode": true }, column(0), column(1));
  await gtkApp(desk, "Prices", [widget("ScrolledWindow", { vexpand: true }, table)], { beside, rows: 100_000 });
  for (const [key, row] of [["Home", 0], ["End", 99_999]]) {
    // GTK stops short of the end until it has measured its rows.
    const arrived = async (text) => text.includes(`item-${row}\tprice-${row}`) || void await desk.key("Up", key);
    // A read while it scrolls has each row that passed through the window meanwhile.
    const aScreenful = (text) => text.split("\n").length > 10 && text.split("\n").length < 30;
    await shown(observer, false, async (text) => await arrived(text) && aScreenful(text));
  }
});

isolatedTest(import.meta, "of an editor's tabs only the one in front is read", async () => {
  await using desk = await desktop();
  using observer = await observe(desk);
  for (const editor of ["mousepad", "textEditor", "featherpad"]) {
    await using _app = await desk[editor]("on the first tab");
    await shown(observer, false, (text) => text.includes("on the first tab"));
    await desk.key(editor === "textEditor" ? "ctrl+t" : "ctrl+n");
    await shown(observer, false, (text) => !text.includes("on the first tab"));
  }
});

Deno.test("reading changes nothing in a page whose autocomplete list is open", async () => {
  await using desk = await desktop();
  await desk.record();
  const happened = [];
  const log = desk.serve(async (request) => (happened.push(await request.text()), new Response()));
  const page = `<title>Ports</title><input id=port role=combobox aria-label=Port aria-controls=list autofocus>
    <ul id=list role=listbox hidden><li role=option>Dover harbour<li role=option>Dundee harbour</ul><script>
      port.oninput = () => list.hidden = false;
      for (const type of ["input", "focusout", "select", "scroll", "click", "change"]) {
        addEventListener(type, () => fetch("${log}", { method: "POST", body: type + ":" + port.value }), true);
      }
    </script>`;
  await desk.chromium(desk.serve(page), { title: "Ports" });
  await desk.found(["Ports", "--kind", "window.changed"]);
  await desk.type("D");
  await desk.found("Dundee harbour");
  await desk.type("o");
  await desk.found(["--kind", "text.committed"], ({ text }) => text === "Do");
  assert.deepEqual(happened, ["input:D", "input:Do"]);
});
