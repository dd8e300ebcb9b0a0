/** What a screenshot costs: on the capture path, in the encoder's process, on disk and in the recorder's memory. */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { installPath } from "../../core/base/install.ts";
import { listKept } from "../../core/screenshots/files.ts";
import { WHOLE } from "../../core/screenshots/inspect.ts";
import { SCREENSHOT_PRESETS } from "../../core/settings/schema.ts";
import { openCamera } from "../../ffi/linux/camera/camera.ts";
import { desktop } from "../support/desktop.ts";
import { enter } from "../support/desktop_observer.ts";
import { until } from "../support/scratch.ts";
import { cpuMs, family, memoryMb } from "./process_meter.ts";

const RUNS = 5;
const VISITS = 6;
/** Longer than the wait between two pictures of one window, divided among the windows that take turns. */
const VISIT_MS = 4000;
const SETTLE_MS = 8000;
/** Prose in lines that fill the screen, which is the hardest case for a JPEG of a window. */
const TEXT = Deno.readTextFileSync("/usr/share/common-licenses/GPL-3").replace(/\s+/g, " ").replace(
  /.{200}\S* /g,
  "$&\n",
);

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Each picture is encoded by a new process, so this is timed cold. */
async function encodeCold(file, { width, height }, format) {
  const script = `const pixels = { width: ${width}, height: ${height}, bgra: Deno.readFileSync(${
    JSON.stringify(file)
  }) };
    const { encode } = await import(${JSON.stringify(import.meta.resolve("../../core/screenshots/encode.ts"))});
    const began = performance.now();
    const { length } = await encode(pixels, ${JSON.stringify({ area: WHOLE, ...format })});
    console.log(JSON.stringify({ ms: performance.now() - began, length }));`;
  const args = ["eval", "--config", installPath("deno.json"), script];
  return JSON.parse(new TextDecoder().decode((await new Deno.Command(Deno.execPath(), { args }).output()).stdout));
}

async function fullScreen(desk, scale = 1) {
  const editor = await desk.mousepad(TEXT, { env: { GDK_SCALE: `${scale}` } });
  await desk.exec("wmctrl", "-ir", editor.window, "-b", "add,fullscreen");
  await sleep(1000);
  return editor;
}

async function encoding(size, scale) {
  await using desk = await desktop({ size });
  enter(desk);
  const [key, camera] = [`${(await fullScreen(desk, scale)).window}:0`, openCamera()];
  using _aimed = camera.aim(key);
  let pixels;
  const shots = Array.from({ length: RUNS }, () => {
    const began = performance.now();
    pixels = camera.shoot(key);
    return performance.now() - began;
  });
  const file = join(desk.root, "pixels");
  Deno.writeFileSync(file, pixels.bgra);
  const rows = [];
  for (const [preset, format] of Object.entries(SCREENSHOT_PRESETS)) {
    const runs = [];
    while (runs.length < RUNS) runs.push(await encodeCold(file, pixels, format));
    rows.push({
      window: size,
      preset,
      "shot ms": Math.round(median(shots)),
      "encode ms": Math.round(median(runs.map(({ ms }) => ms))),
      KB: Math.round(runs[0].length / 1000),
    });
  }
  return rows;
}

async function recording() {
  await using desk = await desktop({ size: "1920x1080" });
  const editors = [await fullScreen(desk), await fullScreen(desk), await fullScreen(desk)];
  await desk.record();
  const { pid } = await desk.json("status");
  const rows = [];
  for (const screenshots of ["off", "on"]) {
    await desk.json("config", "screenshots.enabled", screenshots);
    const before = cpuMs([pid]);
    for (let visit = 0; visit < VISITS; visit++) {
      await editors[visit % editors.length].activate();
      await sleep(VISIT_MS);
    }
    await sleep(SETTLE_MS);
    await until("the encoder to end", () => family(pid).length === 1);
    rows.push({
      screenshots,
      pictures: listKept(desk.home).length,
      "CPU ms a visit, with the encoder": Math.round((cpuMs([pid]) - before) / VISITS),
      "recorder's anonymous MB afterwards": Number(memoryMb([pid]).anonymous.toFixed(1)),
    });
  }
  return rows;
}

console.table([...await encoding("1920x1080", 1), ...await encoding("3840x2160", 2)]);
console.table(await recording());
