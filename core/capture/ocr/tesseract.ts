/** Runs Tesseract. The picture goes to it through a pipe, and never to disk. */

import { killIfRunning } from "../../base/kill.ts";
import { layOut, type Sheet } from "./sheet.ts";
import type { Strip } from "./strips.ts";

/** A run that has not ended by then is stuck. */
const LONGEST_MS = 60_000;
const ARGUMENTS = ["stdin", "stdout", "-l", "eng", "--psm", "6"];
/** The sheet is already black on white, so the second try on an inverted line is saved. */
const VARIABLES = ["tessedit_create_tsv=1", "tessedit_do_invert=0"];
const WORD_LEVEL = "5";

/** A word, and the columns of its strip that it covers. */
export interface ReadWord {
  text: string;
  left: number;
  right: number;
}

/** The lines of words in each strip, by its key. A strip has several where rows touch each other. */
export type StripWords = Map<string, ReadWord[][]>;

/** Reads strips, of which there is at least one. */
export type Recogniser = (strips: Strip[], signal?: AbortSignal) => Promise<StripWords>;

/** The words of Tesseract's TSV. Its columns are level, page, block, paragraph, line, word, box, confidence and text. */
export function parseWords(tsv: string, locate: Sheet["locate"]): StripWords {
  const found: StripWords = new Map();
  let lastLine = "";
  for (const row of tsv.split(/\r?\n/)) {
    const [level, , block, paragraph, line, , ...rest] = row.split("\t");
    const [left, top, width, height] = rest.map(Number) as [number, number, number, number];
    const text = rest[5]?.trim();
    if (level !== WORD_LEVEL || !text || !Number.isFinite(left + top + width + height)) continue;
    const start = locate(left, top + height / 2);
    const end = locate(left + width, top + height / 2);
    const lines = found.get(start.strip.key) ?? [];
    found.set(start.strip.key, lines);
    const thisLine = `${block} ${paragraph} ${line}`;
    if (thisLine !== lastLine || !lines.length) lines.push([]);
    lastLine = thisLine;
    lines.at(-1)!.push({ text, left: start.x, right: end.x });
  }
  return found;
}

/** Reads with the program at `path`, on one thread. */
export function tesseractAt(path: string): Recogniser {
  return async (strips, signal) => {
    const { bmp, locate } = layOut(strips);
    const child = new Deno.Command(path, {
      args: [...ARGUMENTS, ...VARIABLES.flatMap((variable) => ["-c", variable])],
      env: { OMP_THREAD_LIMIT: "1" },
      stdin: "piped",
      stdout: "piped",
      stderr: "null",
    }).spawn();
    const stop = (): void => killIfRunning(child, "SIGKILL");
    const timer = setTimeout(stop, LONGEST_MS);
    signal?.addEventListener("abort", stop);
    // If the child dies before it has read all, its status tells.
    const sending = ReadableStream.from([bmp]).pipeTo(child.stdin).catch(() => {});
    const { success, code, signal: endedBy, stdout } = await child.output();
    clearTimeout(timer);
    await sending;
    if (!success) throw new Error(`Tesseract ended with ${endedBy ?? code}`);
    return parseWords(new TextDecoder().decode(stdout), locate);
  };
}
