import assert from "node:assert/strict";
import { until } from "../support/scratch.ts";
import { startBox } from "./box.ts";

Deno.test("KWin with OpenGL pictures a window without what covers it", async () => {
  await using box = await startBox("kwin_x11");
  await box.loggedIn();
  for (const [title, colour, place] of [["Under", "#e07020", "60x20+100+100"], ["Over", "#2040c0", "30x8+150+150"]]) {
    box.launch(["xterm", "-T", title, "-bg", colour, "-geometry", place, "-e", "cat"]);
    await box.exec("xdotool", "search", "--sync", "--onlyvisible", "--name", title);
  }
  const [id] = (await box.call("org.kde.KWin", "/WindowsRunner", "org.kde.krunner1.Match", "Under")).match(
    /\{[\w-]{36}\}/,
  );
  const { colours } = await until("a picture", () => box.picture(`kwin:${id}`));
  assert.equal(colours[0], "e07020");
  assert.ok(!colours.includes("2040c0"));
});
