/**
 * Makes docs/screenshot.png: does some work in real apps while daybook records, and then pictures the viewer.
 * deno run -A tests/viewer/screenshot.ts [MINUTES]
 */

import { join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { desktop } from "../support/desktop.ts";
import { seededRandom } from "../support/history_generator.ts";
import { viewer } from "./browser.ts";
import { zoneAtNoon } from "./history.ts";

const minutes = Number(Deno.args[0] ?? 50);
const random = seededRandom(3);

const CHAT = `<title>Order 4200 · Supplier chat</title><h1>Order 4200</h1>
<div id="log"><p>Supplier: We can do 4,200 units at the revised price. Does that work for you?</p></div>
<form onsubmit="log.append(Object.assign(document.createElement('p'), { textContent: 'You: ' + box.value }));
  box.value = ''; return false"><input id="box" aria-label="Message" size="80" autofocus></form>`;
const GUIDE = `<title>Connecting to the database · Team handbook</title><h1>Connecting to the database</h1>
<p>The test database listens on port 5433, not 5432.</p><p>Start it before running the invoice tests.</p>`;

await using desk = await desktop({ env: { TZ: zoneAtNoon() } });
await desk.record();

/** Reads for up to `most` seconds, moving the mouse as a reader does. */
async function linger(most) {
  await desk.xdotool("mousemove", 600 + Math.round(random() * 50), 500);
  await new Promise((done) => setTimeout(done, (0.3 + 0.7 * random()) * most * 1000));
}

async function enter(app, line) {
  await app.activate();
  await linger(2);
  await desk.type(line);
  await desk.key("Return");
}

Deno.writeTextFileSync(
  join(desk.root, "Makefile"),
  "test:\n\t@echo 'invoices: connection refused on port 5432'; exit 1\n",
);
const terminal = await desk.terminal({ args: ["--title=invoices", `--working-directory=${desk.root}`] });
const editor = await desk.textEditor("", { name: "release-notes.md" });
const chat = await desk.chromium(desk.serve(CHAT, { host: "chat.example.com", path: "/orders/4200" }), {
  title: /Order/,
});
const guide = await desk.firefox(desk.serve(GUIDE, { host: "handbook.example.com", path: "/database" }), {
  title: /Connecting/,
});

// Stretches of a few minutes in which one app has most of the time.
const apps = [editor, terminal, guide, editor, chat, terminal];
const began = performance.now();
const elapsed = () => (performance.now() - began) / 60_000;
let paused = false;
while (elapsed() < minutes) {
  if (!paused && elapsed() > minutes / 2) {
    paused = true;
    await desk.json("pause");
    await linger(minutes * 6);
    await desk.json("resume");
  }
  const usual = apps[Math.floor(elapsed() / 4) % apps.length];
  await (random() < 0.6 ? usual : apps[Math.floor(random() * apps.length)]).activate();
  await linger(Math.min(45, minutes));
}

await enter(terminal, "make test");
await linger(Math.min(60, minutes));
await guide.activate();
await linger(Math.min(60, minutes));
await editor.activate();
await linger(2);
await desk.type("Invoices now round each line, not the total.");
await linger(Math.min(60, minutes));
await enter(chat, "We accept the offer, if delivery moves to 14 March.");
await linger(Math.min(60, minutes));
await desk.found("We accept");

await using view = await viewer(desk, { deviceScaleFactor: 2, viewport: { width: 1180, height: 792 } });
await view.button("1 hour").click();
await view.page.locator(".preview").first().waitFor();
await view.page.locator(".visit-head", { hasText: "Terminal" }).first().click();
await view.page.locator("summary").last().click();
await view.page.mouse.move(0, 0);
await view.page.evaluate(() => scrollTo(0, 0));
await view.page.screenshot({ path: installPath("docs/screenshot.png") });
