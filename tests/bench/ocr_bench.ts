/** How much OCR reads of real terminals and editors, how many secrets it lets through, and what it costs. */

import { setTimeout as sleep } from "node:timers/promises";
import { installPath } from "../../core/base/install.ts";
import { admitText } from "../../core/privacy/admit_event.ts";
import { Views } from "../../core/privacy/screen/views.ts";
import { desktop } from "../support/desktop.ts";
import { enter } from "../support/desktop_observer.ts";
import { leakedFrom, OCR_APPS, readIn, screensOf, wordShare } from "../support/ocr_screens.ts";
import { generate, Random } from "../support/scrub/cases.ts";
import { EVERYDAY } from "../support/scrub/everyday_suite.ts";
import { OPEN } from "../support/scrub/open_suite.ts";
import { PROGRAMS } from "../support/scrub/programs_suite.ts";
import { SCREENS } from "../support/scrub/screens_suite.ts";
import { SETTINGS } from "../support/scrub/settings_suite.ts";
import { cpuShares, family } from "./process_meter.ts";

const APPS = Object.keys(OCR_APPS);
const THEMES = ["light", "dark"];
const SEED = 29;
const SCREENS_PER_SUITE = 10;
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const fixture = (name) => Deno.readTextFileSync(installPath(`tests/support/ocr/${name}`));

/** What would be stored of a screen that OCR has read. */
function stored(read, garbled = true) {
  const control = { key: "screen", role: "terminal", garbled };
  const panes = new Views().clean({ app: "app", window: "window" }, control, read).scrubbed;
  return admitText(panes.join("\n"), { terminal: true, garbled }).text;
}

async function words(desk) {
  for (const app of APPS) {
    const isEditor = app === "emacs" || app === "gvim";
    const text = fixture(isEditor ? "editor.txt" : "terminal.txt");
    const shares = [];
    for (const theme of THEMES) {
      const read = await readIn(desk, app, theme, text, isEditor ? "orders.py" : undefined);
      shares.push(`${theme} ${percent(wordShare(text, stored(read)))}`);
    }
    console.log(`Words stored from ${app}: ${shares.join(", ")}`);
  }
}

async function secrets(desk) {
  const random = new Random(`${SEED}`);
  const counts = Object.fromEntries(APPS.map((app) => [app, { shown: 0, leaked: 0, leakedByUsualRules: 0 }]));
  for (const suite of [OPEN, SETTINGS, EVERYDAY, PROGRAMS, SCREENS]) {
    const cases = generate(suite, SEED).filter((one) => one.secrets.length);
    const drawn = Array.from({ length: 20 * SCREENS_PER_SUITE }, () => random.pick(cases));
    for (const [at, screen] of screensOf([...new Set(drawn)]).slice(0, SCREENS_PER_SUITE).entries()) {
      const app = APPS[at % APPS.length];
      const read = await readIn(desk, app, THEMES[at % THEMES.length], screen.text);
      const leaked = leakedFrom(screen, stored(read));
      counts[app].shown += screen.cases.flatMap((one) => one.secrets).length;
      counts[app].leaked += leaked.length;
      counts[app].leakedByUsualRules += leakedFrom(screen, stored(read, false)).length;
      for (const secret of leaked) {
        console.log(`  ${app} leaked ${suite.name} ${screen.cases.find((one) => one.secrets.includes(secret)).kind}`);
      }
    }
  }
  console.table(counts);
}

const WORKLOADS = {
  "still": ["cat README.md", 20],
  "a new line five times a second": ["cat docs/*.md | cut -c -110 | while read -r l; do echo $l; sleep 0.2; done", 60],
  "a new screen every 3 s": ["cat docs/*.md | cut -c -110 | split -l 30 --filter 'cat; sleep 3'", 60],
};

async function cost(desk) {
  const recorder = await desk.record();
  for (const [name, [command, seconds]] of [["off", WORKLOADS.still], ...Object.entries(WORKLOADS)]) {
    await desk.json("config", "ocr.apps", name === "off" ? "[]" : "xterm");
    const script = `cd '${installPath("")}'; ${command}; exec cat`;
    await using _terminal = await desk.open(["xterm", "-geometry", "120x40", "-e", "sh", "-c", script]);
    await sleep(10_000);
    const [share] = await cpuShares([family(recorder.pid)], () => sleep(seconds * 1000));
    console.log(`All of daybook with Tesseract, ${name}: ${share.toFixed(2)}% of a core over ${seconds} s`);
  }
}

await using desk = await desktop({ size: "1600x1100" });
enter(desk);
for (const part of [words, secrets, cost]) if (!Deno.args.length || Deno.args.includes(part.name)) await part(desk);
