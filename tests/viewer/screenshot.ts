/**
 * Makes docs/screenshot.png: does some work in real apps while daybook records, fills the hour before it with made-up
 * visits to the same windows, and then pictures the viewer.
 * deno run -A tests/viewer/screenshot.ts
 */

import { join } from "node:path";
import { installPath } from "../../core/base/install.ts";
import { desktop } from "../support/desktop.ts";
import { seededRandom } from "../support/history_generator.ts";
import { viewer } from "./browser.ts";
import { addVisits, zoneAtNoon } from "./history.ts";

const random = seededRandom(3);

const CHAT = `<title>Order 4200 · Supplier chat</title><h1>Order 4200</h1>
<div id="log"><p>Supplier: We can do 4,200 units at the revised price. Does that work for you?</p></div>
<form onsubmit="log.append(Object.assign(document.createElement('p'), { textContent: 'You: ' + box.value }));
  box.value = ''; return false"><input id="box" aria-label="Message" size="80" autofocus></form>`;
const GUIDE = `<title>Connecting to the database · Team handbook</title><h1>Connecting to the database</h1>
<p>The test database listens on port 5433, not 5432.</p><p>Start it before running the invoice tests.</p>`;

await using desk = await desktop({ env: { TZ: zoneAtNoon() } });

/** Reads for up to `most` seconds, moving the mouse as a reader does. */
async function linger(most) {
  await desk.xdotool("mousemove", 600 + Math.round(random() * 50), 500);
  await new Promise((done) => setTimeout(done, (0.6 + 0.4 * random()) * most * 1000));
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

await desk.record();
await enter(terminal, "make test");
await linger(12);
await guide.activate();
await linger(12);
await editor.activate();
await linger(2);
await desk.type("Invoices now round each line, not the total.");
await linger(12);
await enter(chat, "We accept the offer, if delivery moves to 14 March.");
await linger(12);
await desk.found("We accept");

// Stretches of a few minutes in which one window has most of the time, around a break.
const { visits } = await desk.json("timeline");
const windows = [...new Map(visits.map((visit) => [visit.app.id, visit])).values()];
const earlier = [];
for (let ago = (Date.now() - Date.parse(visits.at(-1).start)) / 60_000, turn = 0; ago < 62; turn++) {
  const minutes = turn === 45 ? 6 : 0.2 + 0.7 * random();
  const { app, window } = windows[Math.floor(random() < 0.65 ? ago / 5 % windows.length : random() * windows.length)];
  ago += minutes;
  earlier.unshift({ ago, minutes, gap: turn === 45 && "idle", id: app.id, app: app.name, ...window });
}
await desk.json("stop");
await desk.json("key", "show", "--yes");
await addVisits(desk, earlier);
await desk.record();

await using view = await viewer(desk, { deviceScaleFactor: 2, viewport: { width: 1180, height: 880 } });
await view.button("1 hour").click();
await view.page.locator(".preview").first().waitFor();
await view.page.locator(".visit-head", { hasText: "Terminal" }).first().press("Enter");
await view.page.locator("summary").last().press("Enter");
await view.page.locator("pre .fresh").first().waitFor();
await view.page.locator("summary").last().blur();
await view.page.mouse.move(0, 0);
await view.page.evaluate(() => scrollTo(0, 0));
await view.page.screenshot({ path: installPath("docs/screenshot.png") });
