import assert from "node:assert/strict";
import { join } from "node:path";
import { fence } from "../../core/base/fence.ts";
import { filesHolding } from "../support/canary.ts";
import { desktop } from "../support/desktop.ts";
import { wordShare } from "../support/ocr_screens.ts";

const BODY = "R7l0Zx81kQp0Lm3Nv7Rt5Wy9Bc2Df4Gh6Jk8";
const ERROR = "error: connection refused while loading the invoice queue\nretrying after a short delay";

Deno.test("OCR reads the panes of a listed terminal, without its secret or daybook's answer", async () => {
  await using desk = await desktop();
  const answer = fence("an old heron\nan old badger\nan old otter\nan old falcon").split("\n").slice(1, -1).join("\n");
  Deno.writeTextFileSync(join(desk.root, "left"), `${answer}\n`);
  Deno.writeTextFileSync(join(desk.root, "right"), `${ERROR}\nsign in with ghp_${BODY} today\n`);
  await desk.record();
  assert.deepEqual(await desk.json("ocr", "add", "xterm"), { apps: ["xterm"] });
  assert.match((await desk.run(["config", "ocr.apps", "xterm,firefox"])).stderr, /never reads a browser/);

  const panes = ["new", "cat left -", ";", "split-window", "-h", "cat right -", ";", "set", "destroy-unattached"];
  const terminal = ["xterm", "-fa", "DejaVu Sans Mono", "-fs", "11", "-geometry", "130x12"];
  await desk.open([...terminal, "-e", "tmux", "-u", "-S", "tmux", ...panes], { env: { LANG: "C.UTF-8" } });
  const hit = await desk.found("sign in with");
  const { text } = (await desk.exported()).findLast(({ kind }) => kind === "content.snapshot");
  assert.equal(hit.source, "ocr");
  assert.equal(wordShare(ERROR, text), 1, text);
  assert.match(text, /^sign in with \[REDACTED_\w+\] today$/m);
  assert.doesNotMatch(text, /heron|badger|otter|falcon/);
  assert.deepEqual(filesHolding(desk.home, BODY.slice(-12)), []);
  assert.match((await desk.run(["query", "refused"])).stdout, /OCR/);
});
