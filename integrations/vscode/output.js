// Turns what a command wrote to a terminal into plain lines. Of a long output it keeps the start and the end.

const { stripVTControlCharacters } = require("node:util");

const HEAD_CHARS = 6000;
const TAIL_CHARS = 18_000;
const ESCAPE = "\x1b";
const BELL = "\x07";
/** Titles, links and the shell integration's own marks. */
const COMMANDS = new RegExp(`${ESCAPE}\\][^${BELL}${ESCAPE}]*(?:${BELL}|${ESCAPE}\\\\)`, "g");
/** A program that takes over the screen, such as an editor or a pager, may open any file. */
const FULL_SCREEN = new RegExp(`${ESCAPE}\\[\\?(?:1049|1047|47)h`);

function plainLines(raw) {
  // A progress bar draws its line again after each carriage return.
  return stripVTControlCharacters(raw.replace(COMMANDS, "")).split("\n")
    .map((line) => (line.split("\r").findLast((part) => part.trim()) ?? "").replace(/[^\P{Cc}\t]/gu, "").trimEnd());
}

class Output {
  #head = "";
  #tail = "";
  #skipped = false;
  #fullScreen = false;

  add(data) {
    this.#fullScreen ||= FULL_SCREEN.test((this.#tail || this.#head).slice(-8) + data);
    const room = HEAD_CHARS - this.#head.length;
    this.#head += data.slice(0, room);
    this.#tail += data.slice(room);
    this.#skipped ||= this.#tail.length > TAIL_CHARS;
    this.#tail = this.#tail.slice(-TAIL_CHARS);
  }

  text() {
    if (this.#fullScreen) return "";
    // A line that was cut may hold a part of a secret, which the scrubber would not know.
    const lines = this.#skipped
      ? [...plainLines(this.#head).slice(0, -1), "…", ...plainLines(this.#tail).slice(1)]
      : plainLines(this.#head + this.#tail);
    return lines.join("\n").trimEnd();
  }
}

module.exports = { Output };
