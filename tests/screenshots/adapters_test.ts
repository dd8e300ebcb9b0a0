import assert from "node:assert/strict";
import * as ax from "../macos/fake/elements.ts";
import { fakeMac } from "../macos/fake/mac.ts";
import { swayDesktop } from "../support/desktop_wayland.ts";
import { until } from "../support/scratch.ts";
import { fakeWindows } from "../windows/fake_windows.ts";
import * as uia from "../windows/tree.ts";

Deno.test("on Windows the page lies below the browser's bars, unless a control is over it", () => {
  using windows = fakeWindows();
  const page = Object.assign(uia.page("https://news.example/", "News", uia.text("story")), { rows: 5 });
  const bubble = uia.text("https://news.example/?token=1");
  windows.open(uia.browser("News", page, bubble), { className: "Chrome_WidgetWin_1" });
  const { top, bottom } = windows.observer.pageArea(windows.key());
  assert.equal(Math.round(10 * bottom / top), 10 * (2 + 5) / 2);
  bubble.box[1] -= uia.ROW;
  assert.equal(windows.observer.pageArea(windows.key()), null);
});

Deno.test("on macOS the page lies below the tool bar, unless a control is over it", () => {
  const areaWith = (...more) => {
    using mac = fakeMac();
    const bar = ax.element("AXToolbar", { frame: [0, 0, 800, 60] });
    const page = ax.page("https://news.example/", { frame: [0, 60, 800, 540] }, ax.label("story"));
    mac.open(mac.launch("Chrome", { bundleId: "com.google.Chrome" }), "News", [ax.group({}, bar, page, ...more)]);
    return mac.observe().pageArea(mac.observe().front().key);
  };
  assert.deepEqual(areaWith(), { left: 0, top: 0.1, right: 1, bottom: 1 });
  assert.equal(areaWith(ax.label("a suggestion", { frame: [100, 50, 400, 40] })), null);
});

Deno.test("under sway an XWayland window is pictured, and doctor says why a native one is not", async () => {
  await using desk = await swayDesktop();
  await desk.json("config", "screenshots.enabled", "true");
  await desk.record();
  for (const backend of ["wayland", "x11"]) {
    const path = `${desk.root}/${backend}.txt`;
    Deno.writeTextFileSync(path, `shown through ${backend}`);
    await desk.open(["mousepad", "--disable-server", path], `[title="${backend}.txt"]`, {
      env: { GDK_BACKEND: backend },
    });
    await desk.found(`shown through ${backend}`);
  }
  const pictured = await until("a picture", async () => (await desk.json("timeline")).visits.find((v) => v.screenshot));
  assert.match(pictured.window.title, /x11\.txt/);
  assert.match(
    (await desk.run(["doctor"])).stdout,
    /screenshots: only XWayland windows are pictured: this compositor cannot/,
  );
});
