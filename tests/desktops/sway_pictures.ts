/** No stable Debian has a sway that pictures one window, so this runs only by name, on the next release. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { buildRoot } from "../support/debian_root.ts";
import { until } from "../support/scratch.ts";
import { CACHE, startBox } from "./box.ts";

const PACKAGES = "at-spi2-core dbus fonts-dejavu-core foot iproute2 libglib2.0-bin mousepad python3-dbusmock sway";

Deno.test("sway 1.12 pictures the front window without what covers it", async () => {
  await buildRoot(CACHE, "forky", PACKAGES.split(" "));
  await using box = await startBox("sway", join(CACHE, "forky"));
  await box.loggedIn();
  const sway = (title, command) =>
    until(title, async () => (await box.run("swaymsg", `[title="${title}"] ${command}`)).code === 0);
  const terminal = (title, colour) =>
    box.launch(["foot", "-T", title, "-o", `colors-dark.background=${colour}`, "cat"]);

  terminal("Under", "e07020");
  await sway("Under", "focus");
  terminal("Over", "2040c0");
  await sway("Over", "floating enable");
  await sway("Under", "focus");
  const { colours } = await box.picture("wayland:1");
  assert.equal(colours[0], "e07020");
  assert.ok(!colours.includes("2040c0"));

  terminal("Under", "2040c0");
  await until("no picture of a window that has a twin", async () => await box.picture("wayland:1") === null);

  await box.json("enable-accessibility");
  await box.json("config", "screenshots.enabled", "true");
  box.launch(["daybook", "start", "--enable", "--no-tray"]);
  box.launch(["mousepad", box.write("note.txt", "words to be pictured")]);
  await until(
    "a visit with a picture",
    async () => (await box.json("timeline")).visits.some(({ screenshot }) => screenshot),
  );
});
