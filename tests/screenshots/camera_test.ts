import assert from "node:assert/strict";
import { openCamera } from "../../ffi/linux/camera/camera.ts";
import { desktop } from "../support/desktop.ts";
import { enter, isolatedTest } from "../support/desktop_observer.ts";
import { until } from "../support/scratch.ts";
import { count } from "./pixels.ts";

const [OWN, FOREIGN, GREY] = [0x0000ff, 0xff0000, 0x808080];
const AREA = 400 * 300;

/** A desktop with a red background and a blue window of 400 by 300. `cover` opens a red window. */
async function stage() {
  const desk = await desktop();
  enter(desk);
  const plain = (colour, geometry) => ["xlogo", "-bg", colour, "-fg", colour, "-bd", colour, "-geometry", geometry];
  await desk.exec("xsetroot", "-solid", "red");
  const own = await desk.open(plain("blue", "400x300+100+100"));
  const camera = openCamera();
  const key = `${own.window}:0`;

  function shoot(of = key) {
    using _aimed = camera.aim(of);
    const pixels = camera.shoot(of);
    if (pixels) assert.equal(count(pixels, FOREIGN), 0);
    return pixels;
  }

  return {
    ...desk,
    own,
    key,
    camera,
    shoot,
    /** Waits for a picture with so many of the window's own pixels, and nothing else but grey. */
    shows: (what, test) =>
      until(what, () => {
        const pixels = shoot();
        return pixels && test(count(pixels, OWN)) && count(pixels, OWN) + count(pixels, GREY) === AREA;
      }),
    cover: (geometry) => desk.open(plain("red", geometry)),
    notify: (geometry) => desk.launch([...plain("red", geometry), "-bw", "5", "-xrm", "*overrideRedirect: true"]),
    /** Whether the screen has this colour at this place. */
    has: async (x, y, colour) =>
      (await desk.exec("import", "-window", "root", "-crop", `1x1+${x}+${y}`, "-depth", "8", "txt:-")).includes(colour),
  };
}

isolatedTest(import.meta, "what covers a window, or lies off the screen, is grey in its picture", async () => {
  await using desk = await stage();
  await desk.shows("the whole window", (own) => own === AREA);
  const notification = desk.notify("100x50+150+200");
  await desk.shows("a hole for the notification and its border", (own) => own === AREA - 110 * 60);
  await notification.stop();
  await desk.shows("the whole window again", (own) => own === AREA);

  const other = await desk.cover("300x300+300+50");
  await desk.shows("a hole for the other window", (own) => own > 0.5 * AREA && own < 0.7 * AREA);
  await other.stop();
  await desk.xdotool("windowmove", desk.own.window, 1079, 100);
  await desk.shows("the half that is on screen", (own) => own === AREA / 2);
  await desk.xdotool("windowmove", "--", desk.own.window, -101, 100);
  await desk.shows("the three quarters that are on screen", (own) => own === AREA * 3 / 4);

  await desk.xdotool("windowminimize", desk.own.window);
  await until("no picture of a minimised window", () => desk.shoot() === null);
  await desk.own.stop();
  assert.deepEqual([desk.shoot(), desk.shoot("wayland:1")], [null, null]);
});

isolatedTest(import.meta, "under a compositor a window is pictured whole, whatever covers it", async () => {
  await using desk = await stage();
  desk.launch(["xcompmgr", "-n"]);
  await desk.cover("300x300+300+50");
  desk.notify("100x50+150+200");
  await until("the notification", () => desk.has(180, 220, "#FF0000"));
  await desk.shows("the whole window", (own) => own === AREA);
  await desk.xdotool("windowmove", desk.own.window, 1079, 100);
  await until("the window to move", () => desk.has(1200, 300, "#0000FF"));
  await desk.shows("the whole window", (own) => own === AREA);
});

isolatedTest(import.meta, "what shows through the holes of a shaped window is not pictured", async () => {
  await using desk = await stage();
  await desk.cover("700x600+0+0");
  desk.launch(["xeyes", "-geometry", "400x300+100+100"]);
  const eyes = await until("a window", async () => (await desk.windows()).find(({ title }) => title === "xeyes"));
  await desk.exec("wmctrl", "-ir", eyes.id, "-b", "add,above");
  // A new window holds the pixels it covers until it has drawn, which the recorder waits out between aim and shot.
  await until(
    "the eyes to be drawn",
    async () => await desk.has(170, 230, "#FFFFFF") && await desk.has(370, 230, "#FFFFFF"),
  );
  await until("the eyes", () => {
    const pixels = desk.shoot(`${eyes.id}:0`);
    return pixels && count(pixels, 0xffffff) > 0.2 * AREA && count(pixels, GREY) > 0.1 * AREA;
  });
});

isolatedTest(import.meta, "a window that was uncovered since the camera was aimed is not pictured", async () => {
  await using desk = await stage();
  const notification = desk.notify("100x50+150+200");
  await desk.shows("the notification", (own) => own > 0 && own < AREA);
  using _aimed = desk.camera.aim(desk.key);
  assert.ok(desk.camera.shoot(desk.key));
  await notification.stop();
  await until("the notification to go", () => desk.has(180, 220, "#0000FF"));
  assert.equal(desk.camera.shoot(desk.key), null);
});
