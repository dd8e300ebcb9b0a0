/**
 * Seeded working days made from real text: reading and scrolling, chat, terminals, code, revisits and CJK. A day has
 * about 1,650 snapshots of 10 KB. To fill a data folder: deno run -A tests/support/history_generator.ts FOLDER [DAYS]
 */

import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../core/base/time/mod.ts";
import { loadCorpus } from "./history_corpus.ts";
import { openTestStore } from "./store.ts";

const SNAPSHOTS_A_DAY = 1650;
const SNAPSHOT_BYTES = 10_000;
const OPEN_WINDOWS = 14;
const NEW_WINDOW_CHANCE = 0.17;
const PEOPLE = ["Ana", "Bo", "Chidi", "Dmitri", "Emi"];
const BROWSER = { id: "chromium", name: "Chromium" };

/** `step` sets how many bytes come into view between two snapshots. */
const KINDS = [
  { text: "manuals", app: BROWSER, site: "docs.example.org", step: 700 },
  { text: "dictionary", app: BROWSER, site: "words.example.com", step: 700 },
  { text: "dictionary", app: { id: "firefox-esr", name: "Firefox" }, site: "wiki.example.net", step: 700 },
  { text: "cjk", app: BROWSER, site: "asia.example.jp", step: 700 },
  { text: "chat", app: { id: "slack", name: "Slack" }, site: "chat.example.com", step: 150, field: "Message" },
  { text: "code", app: { id: "code", name: "Visual Studio Code" }, step: 500, field: "Editor" },
  { text: "code", app: { id: "xfce4-terminal", name: "Terminal" }, step: 800, terminal: true },
];

/** A function that gives numbers from 0 up to 1: Mulberry32. */
export function seededRandom(seed) {
  return () => {
    seed = seed + 0x6d2b79f5 | 0;
    let mixed = Math.imul(seed ^ seed >>> 15, seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ mixed >>> 7, mixed | 61);
    return ((mixed ^ mixed >>> 14) >>> 0) / 2 ** 32;
  };
}

/** A window that scrolls through a stretch of the corpus. */
function openWindow(corpus, random) {
  const below = (bound) => Math.floor(random() * bound);
  const kind = KINDS[below(KINDS.length)];
  const source = corpus[kind.text];
  let at = below(source.length);
  const words = source.slice(at, at + 20).join(" ").match(/[\p{L}]{3,12}/gu)?.slice(0, 5) ?? ["untitled"];
  const window = {
    title: kind.site ? words.join(" ") : kind.terminal ? `dev@laptop: ~/src/${words[0]}` : `${words[0]}.py - project`,
    ...kind.site && { url: `https://${kind.site}/${encodeURIComponent(words[0])}/${below(1e6)}` },
  };
  const hex = () => below(2 ** 32).toString(16).padStart(8, "0");
  const nextLine = () => {
    const line = source[at++ % source.length];
    if (kind.text === "chat") return `${PEOPLE[below(PEOPLE.length)]} ${below(24)}:${10 + below(50)} ${line}`;
    if (!kind.terminal) return line;
    const roll = random();
    if (roll < 0.02) return `dev@laptop:~/src/${words[0]}$ git show ${hex()}`;
    if (roll < 0.03) return `error: request ${hex()} failed with status ${400 + below(200)} after ${below(9000)} ms`;
    return roll < 0.5 ? `lib/${words[0]}.py:${at % 2000}:${line}` : line;
  };
  const size = (line) => kind.text === "cjk" ? new TextEncoder().encode(line).length : line.length + 1;
  const lines = [];
  let bytes = 0;
  const show = (line) => {
    lines.push(line);
    for (bytes += size(line); bytes - size(lines[0]) >= SNAPSHOT_BYTES;) bytes -= size(lines.shift());
    return size(line);
  };
  while (bytes < SNAPSHOT_BYTES) show(nextLine());
  const scroll = () => {
    for (let left = random() * 1.5 * kind.step; left > 0;) left -= show(nextLine());
  };
  return { ...kind, window, show, scroll, nextLine, lines };
}

function makeVisit(open, start, previous, corpus, random) {
  const { app, window } = open;
  const events = [{ ts: start, kind: previous?.app.id === app.id ? "window.changed" : "app.activated", app, window }];
  let ts = start + 400;
  for (let left = 1 + Math.floor(random() * 10); left > 0; left--) {
    events.push({ ts, kind: "content.snapshot", app, window, text: open.lines.join("\n") });
    if (open.field && random() < 0.3) {
      const chat = open.text === "chat";
      const text = chat ? corpus.chat[Math.floor(random() * corpus.chat.length)] : open.nextLine() + " # check";
      const typed = { kind: "text.committed", app, window, element: { role: "text_area", label: open.field } };
      events.push({
        ...typed,
        ts: ts + 2000,
        reason: "idle",
        text: text.slice(0, text.length >> 1).toWellFormed() || text,
      });
      events.push({ ...typed, ts: ts + 4000, reason: chat ? "cleared" : "blur", text });
      open.show(chat ? `Me ${text}` : text);
    } else if (random() < 0.03) {
      events.push({ ts: ts + 2000, kind: "selection.changed", app, window, text: open.lines.slice(1, 4).join("\n") });
    }
    open.scroll();
    ts += 5 * SECOND_MS + Math.floor(random() * 22 * SECOND_MS);
  }
  return { start, end: ts, app, window, events };
}

/** Gives `{ visits, gaps }` for each day, oldest first. A visit has its `events`. The last day stops at about `end`. */
export function* generateHistory({ days = 90, seed = 1, end = Date.now(), corpus = loadCorpus() } = {}) {
  const random = seededRandom(seed);
  const windows = [openWindow(corpus, random)];
  for (let day = days - 1; day >= 0; day--) {
    const [visits, gaps] = [[], []];
    let at = 0;
    const rest = (ms, reason) => gaps.push({ start: at, end: at += Math.floor(ms), reason });
    for (let snapshots = 0; snapshots < SNAPSHOTS_A_DAY;) {
      if (random() < 0.03) rest(random() * 8 * MINUTE_MS + MINUTE_MS, "idle");
      if (random() < 0.02) rest(random() * MINUTE_MS + 5 * SECOND_MS, "excluded");
      const fresh = random() < NEW_WINDOW_CHANCE;
      const [open] = fresh
        ? [openWindow(corpus, random)]
        : windows.splice(Math.floor(random() ** 2 * windows.length), 1);
      windows.splice(OPEN_WINDOWS);
      windows.unshift(open);
      visits.push(makeVisit(open, at, visits.at(-1), corpus, random));
      at = visits.at(-1).end;
      snapshots += visits.at(-1).events.filter(({ kind }) => kind === "content.snapshot").length;
    }
    const shift = end - day * DAY_MS - at;
    if (day) rest(DAY_MS - 10 * HOUR_MS, "asleep");
    for (const stretch of [...visits, ...gaps]) {
      [stretch.start, stretch.end] = [stretch.start + shift, stretch.end + shift];
    }
    for (const event of visits.flatMap(({ events }) => events)) event.ts += shift;
    yield { visits, gaps };
  }
}

/** Writes one day of `generateHistory` as the recorder would, but in one transaction. */
export function writeDay(store, { visits, gaps }) {
  store.write((writer) => {
    for (const visit of visits) {
      const id = writer.addVisit(visit);
      for (const event of visit.events) writer.addEvent(id, event);
    }
    for (const gap of gaps) writer.addGap(gap);
  });
}

/** Fills the data folder `home`. It takes the options of `generateHistory`. */
export function fillHistory(home, options) {
  const store = openTestStore(home);
  for (const day of generateHistory(options)) writeDay(store, day);
  store.close();
}

if (import.meta.main) fillHistory(Deno.args[0], { days: Number(Deno.args[1] ?? 90) });
