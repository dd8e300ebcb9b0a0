/** Real terminals and editors that show a given text, for OCR to read. */

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cutIntoRows, stripsOf } from "../../core/capture/ocr/strips.ts";
import { tesseractAt } from "../../core/capture/ocr/tesseract.ts";
import { Transcript } from "../../core/capture/ocr/transcript.ts";
import { openCamera } from "../../ffi/linux/camera/camera.ts";
import { until } from "./scratch.ts";

const COLOURS = { light: ["#ffffff", "#000000"], dark: ["#101010", "#dddddd"] };
export const COLUMNS = 120;
export const ROWS = 38;

const showing = (file) => ["sh", "-c", `cat '${file}'; exec cat`];

/** The argv of each app at its default font, given a file and a theme. */
export const OCR_APPS = {
  kitty: (file, [paper, ink]) => [
    "kitty",
    ...[`background=${paper}`, `foreground=${ink}`, "remember_window_size=no", "update_check_interval=0"]
      .concat(`initial_window_width=${COLUMNS}c`, `initial_window_height=${ROWS + 2}c`).flatMap((set) => ["-o", set]),
    ...showing(file),
  ],
  alacritty: (file, [paper, ink]) => [
    "alacritty",
    ...[`colors.primary.background="${paper}"`, `colors.primary.foreground="${ink}"`]
      .concat(`window.dimensions.columns=${COLUMNS}`, `window.dimensions.lines=${ROWS + 2}`)
      .flatMap((set) => ["-o", set]),
    "-e",
    ...showing(file),
  ],
  xterm: (
    file,
    [paper, ink],
  ) => ["xterm", "-bg", paper, "-fg", ink, "-geometry", `${COLUMNS}x${ROWS + 2}`, "-e", ...showing(file)],
  emacs: (file, [paper, ink]) => ["emacs", "-Q", "-bg", paper, "-fg", ink, "-geometry", `${COLUMNS}x${ROWS + 4}`, file],
  gvim: (file, [paper, ink], theme) => [
    ...["gvim", "-f", "-n", "--clean", "-geometry", `${COLUMNS}x${ROWS + 3}`],
    ...["-c", `set background=${theme} | hi Normal guibg=${paper} guifg=${ink}`, file],
  ],
};

/** Opens `app` on a file called `name` that holds `text`. */
export function showIn(desk, app, theme, text, name = "screen.txt") {
  const file = join(desk.root, name);
  Deno.writeTextFileSync(file, text);
  return desk.open(OCR_APPS[app](file, COLOURS[theme], theme), { env: { LANG: "C.UTF-8" } });
}

/** What OCR reads, unscrubbed, when `app` shows `text`. This process must have entered the desktop. */
export async function readIn(desk, app, theme, text, name = undefined) {
  await using shown = await showIn(desk, app, theme, text, name);
  const camera = openCamera();
  const key = `${shown.window}:0`;
  let last;
  const rows = await until(`${app} to have drawn`, async () => {
    using _aimed = camera.aim(key);
    await sleep(400);
    const pixels = camera.shoot(key);
    const rows = pixels ? cutIntoRows(pixels) : [];
    const before = last;
    last = [...stripsOf(rows).keys()].slice(3, -3).join();
    return rows.length >= text.match(/^.*\w/gm).length * 0.7 && last === before && rows;
  });
  const transcript = new Transcript(tesseractAt("tesseract"));
  await transcript.read(rows);
  return transcript.textOf(rows);
}

/** The scrubber's test `cases`, as many to a screen as fit. One that fits on no screen is left out. */
export function screensOf(cases) {
  const rowsOf = (text) => text.split("\n").reduce((sum, line) => sum + Math.ceil((line.length + 8) / COLUMNS), 0);
  const screens = [];
  for (const one of cases.filter(({ text }) => rowsOf(text) < ROWS)) {
    const last = screens.at(-1);
    if (last && rowsOf(last.text + one.text) < ROWS) {
      last.text += `${one.text}\n\n`;
      last.cases.push(one);
    } else screens.push({ text: `${one.text}\n\n`, cases: [one] });
  }
  return screens;
}

const LOOKALIKES = { o: "0", "@": "0", l: "1", i: "1", "|": "1", s: "5", b: "8", z: "2" };
const PIECE = 8;
const folded = (text) =>
  text.toLowerCase().replace(/[o@li|sbz]/g, (one) => LOOKALIKES[one]).replace(/[^\p{L}\d]/gu, "");

/**
 * The secrets of a screen of which `kept` still has eight letters and digits in a row, or all if there are fewer.
 * Spaces, punctuation, letter case and look-alikes are ignored, since a reader could put those right.
 */
export function leakedFrom({ text, cases }, kept) {
  const secrets = cases.flatMap((one) => one.secrets);
  const around = folded(secrets.reduce((rest, secret) => rest.replaceAll(secret, "ж"), text));
  const left = folded(kept.replace(/\[REDACTED_\w+\]/g, "ж"));
  return secrets.filter((secret) => {
    const whole = folded(secret);
    const pieces = Array.from(
      { length: Math.max(1, whole.length - PIECE + 1) },
      (_, at) => whole.slice(at, at + PIECE),
    );
    return pieces.some((piece) => left.includes(piece) && !around.includes(piece));
  });
}

/** The share of the words of `shown` that `read` has exactly, each as often. A word is letters, digits and `_`. */
export function wordShare(shown, read) {
  const found = Map.groupBy(read.match(/\w+/g) ?? [], (word) => word);
  const words = shown.match(/\w+/g);
  return words.filter((word) => found.get(word)?.pop()).length / words.length;
}
