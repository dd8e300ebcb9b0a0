/** Makes the table in docs/apps.md. It fails if the table differs, unless UPDATE_DOCS is set: then it writes it. */

import assert from "node:assert/strict";
import { installPath } from "../../core/base/install.ts";
import { desktop } from "../support/desktop.ts";
import { installPackages, listedPackages } from "../support/packages.ts";
import { until } from "../support/scratch.ts";
import { APPS, PACKAGES } from "./everyday_apps.ts";

const PAGE = installPath("docs/apps.md");
const SHOWN = "harbour tide table";
const TYPED = "second berth booked";
const LOADING_MS = 8000;

const cellsOf = (line) => line.split("|").slice(1, -1).map((cell) => cell.trim());

/** What `doctor` says of the app in front, once the recorder has tried to read it. */
async function diagnosis(desk) {
  const { app } = await until("the app", async () => {
    const now = await desk.json("now");
    return now.window?.title && now;
  });
  await desk.found(["--app", app.id, "--kind", "window.changed"]);
  return await until(`doctor to judge ${app.id}`, async () => {
    const found = (await desk.json("doctor")).apps.find(({ id }) => id === app.id);
    return !found.detail.includes("none has been read yet") && found;
  });
}

/** Runs the last `daybook` command that `remedy` names, and returns it. */
async function follow(desk, remedy) {
  const command = [...remedy.matchAll(/`(daybook [^`]+)`/g)].at(-1)?.[1];
  assert.ok(command, `there is no command in: ${remedy}`);
  const args = command.split(" ").slice(1);
  const { code, stderr } = await desk.run(args[0] === "editor" ? [...args, "--yes"] : args);
  assert.equal(code, 0, stderr);
  return command;
}

/** Types in the app, and says how that was kept. Leaving the app has all that is pending stored. */
async function typedText(desk, { type }, id) {
  if (!type) return "nothing to type";
  await type(desk, TYPED);
  await desk.found([TYPED, "--app", id]);
  await desk.mousepad("elsewhere");
  await desk.found("elsewhere");
  const { events } = await desk.json("query", "--app", id, "--limit", "100");
  const typed = events.filter(({ kind }) => kind === "text.committed");
  for (const { text, sent } of typed) {
    assert.ok(TYPED.includes(text.toLowerCase()) && !sent, `this was not typed, or not sent: ${text}`);
  }
  const stored = (await desk.exported()).filter(({ app }) => app?.id === id).map(({ text }) => text ?? "");
  for (const text of stored) assert.ok(text.split("$ e").length <= 2, `a command is kept key by key:\n${text}`);
  return typed.length ? "as typing" : "on screen";
}

async function rowOf(name, app) {
  await using desk = await desktop();
  await using _closing = { [Symbol.asyncDispose]: async () => void await app.close?.(desk) };
  await desk.record();
  await app.open(desk, SHOWN);
  let ready = Date.now();
  const isRead = async () => (await diagnosis(desk)).readable;
  // A window may be blank while it loads.
  await until("its content", isRead, LOADING_MS).catch(() => {});
  const { id, readable, remedy } = await diagnosis(desk);
  let said = "ok";
  if (!readable) {
    said = `NO, until \`${await follow(desk, remedy)}\``;
    ready = Date.now();
  }
  const hit = await desk.found([SHOWN, "--kind", "content.snapshot"]);
  const [first] = (await desk.exported()).filter(({ text }) => text?.includes(SHOWN));
  console.log(`${name}: its text was recorded ${Math.max(0, Date.parse(first.ts) - ready)} ms after it was ready`);
  assert.equal(hit.app.id, id);
  await until("doctor to say ok", isRead);
  return [name, "yes", await typedText(desk, app, id), hit.source ?? "accessibility", said];
}

await installPackages([...listedPackages(), ...PACKAGES]);

for (const [name, app] of Object.entries(APPS)) {
  Deno.test(`${name} is read as docs/apps.md says`, async () => {
    const row = await rowOf(name, app);
    const lines = Deno.readTextFileSync(PAGE).split("\n");
    const at = lines.findIndex((line) => cellsOf(line)[0] === name);
    assert.ok(at >= 0, "the table has no row for it");
    if (!Deno.env.has("UPDATE_DOCS")) return assert.deepEqual(cellsOf(lines[at]), row);
    Deno.writeTextFileSync(PAGE, lines.with(at, `| ${row.join(" | ")} |`).join("\n"));
  });
}
