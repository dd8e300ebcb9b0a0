/** A morning's work in real apps, on top of days of other history. Its facts are drawn from the seed. */

import { join } from "node:path";
import { query } from "../../core/operations/history/query.ts";
import { CHAT } from "../desktop/pages.ts";
import { fillHistory, seededRandom } from "../support/history_generator.ts";
import { until } from "../support/scratch.ts";

function factsOf(seed) {
  const random = seededRandom(seed);
  const number = (least) => least + Math.floor(random() * least * 8);
  const word = () =>
    Array.from({ length: 3 }, () => "ka lo mi ru ze ta vo ni".split(" ")[Math.floor(random() * 8)]).join("");
  return {
    symbol: `${word()}_init`,
    line: number(10),
    port: number(1000),
    branch: `fix/${word()}`,
    test: `parses_${word()}`,
    price: number(100),
    day: `${number(1)} March`,
    contact: `${word()}@vendor.test`,
    draft: `that is ${number(10)} too many`,
    order: `ORD-${number(10_000)}`,
    total: `$${number(10)}.50`,
    flight: `LH ${number(100)}`,
    search: `${word()} standing desk`,
    ticket: `OPS-${number(100)}`,
    assignee: word(),
    article: `Backpressure in ${word()} queues`,
    batch: number(100),
    room: `B${number(10)}`,
    todo: `call ${word()} about the lease`,
    copied: `ref-${word()}-${number(100)}`,
  };
}

/** Lines that use the words people search for, and answer nothing. */
function chatter(count, from = 0) {
  const lines = [
    "Markets were flat as traders waited for the price index",
    "In order to keep reading, accept our cookie policy",
    "Opinion: the margin of error in polls is wider than you think",
    "Ten things to pack for a long flight",
    "Why the meeting could have been an email",
    "The council failed to agree on the new branch library",
  ];
  return Array.from({ length: count }, (_, at) => `${lines[(at + from) % lines.length]} (${at + from + 1})`);
}

const page = (title, ...lines) =>
  `<!doctype html><title>${title}</title><nav>Home · News · Orders · Help</nav><h1>${title}</h1>` +
  [...lines, ...chatter(14, title.length)].map((line) => `<p>${line}`).join("");

async function inTerminal(desk, facts, seen) {
  const compiling = `for n in $(seq 30); do echo "compiling module_$n.c (0 errors)"; done`;
  const programs = {
    make: `${compiling}; echo "src/pump.c:${facts.line}: error: undefined reference to ${facts.symbol}"`,
    serve: `echo "Listening on http://localhost:${facts.port}"`,
    check: `for n in $(seq 12); do echo "test case_$n ... ok"; done; echo "test ${facts.test} ... FAILED"`,
    git: `echo "Switched to a new branch '$3'"`,
  };
  const bin = join(desk.root, "bin");
  Deno.mkdirSync(bin);
  for (const [name, body] of Object.entries(programs)) {
    Deno.writeTextFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o700 });
  }
  await desk.terminal({ env: { PATH: `${bin}:${desk.env.PATH}` } });
  await seen("$", "content.snapshot");
  await desk.type(`git switch -c ${facts.branch}\nserve\nmake\n`);
  await seen(facts.symbol);
  await desk.type("check\nls -l /usr\n");
  await seen(facts.test);
}

async function inBrowser(desk, facts, seen) {
  await desk.chromium(desk.serve(page("Morning news"), { host: "news.test" }), { title: "Morning news" });
  await seen("Morning news", "content.snapshot");
  async function open(host, path, html, sign) {
    await desk.key("ctrl+l");
    await desk.type(`${desk.serve(html, { host, path })}\n`);
    await seen(sign, "content.snapshot");
  }
  const box = `<form onsubmit="return false"><input aria-label="Search products" autofocus></form>`;
  await open(
    "shop.test",
    "/thanks",
    page("Thank you", `Order number ${facts.order}`, `Total ${facts.total}`, box),
    facts.order,
  );
  await desk.type(facts.search);
  await seen(facts.search, "text.committed");
  await open("air.test", "/trip", page("Your trip", `Flight ${facts.flight} to Lisbon leaves at 07:40`), facts.flight);

  const offer = `Ines: we can deliver on ${facts.day}. Write to ${facts.contact} with questions.`;
  await open("chat.test", "/c/7", CHAT.replace("Can you accept the offer?", offer), facts.contact);
  await desk.type(`We accept at ${facts.price} a unit\n`);
  await seen(`${facts.price} a unit`, "text.committed");
  await desk.type(facts.draft);
  await seen(facts.draft, "text.committed");
  await desk.key("ctrl+a", "BackSpace");

  const ticket = page(`${facts.ticket} Login times out`, `Assignee: ${facts.assignee}`, "Priority: high");
  await open("tracker.test", `/${facts.ticket}`, ticket, "Priority: high");
  await open("news.test", "/sport", page("Sport", "A late goal"), "A late goal");
  const advice = `Keep the batch size under ${facts.batch} messages.`;
  await open("blog.test", "/backpressure", page(facts.article, advice), advice);
}

async function inEditor(desk, facts, seen) {
  const notes = [facts.copied, `Planning meeting is in room ${facts.room}`, ...chatter(10), ""].join("\n");
  await desk.mousepad(notes, { name: "notes.txt" });
  await seen(`room ${facts.room}`);
  await desk.key("ctrl+Home", "shift+End", "ctrl+c");
  await seen(facts.copied, "selection.changed");
  await desk.key("ctrl+End");
  await desk.type(`TODO ${facts.todo}`);
  await seen(facts.todo, "text.committed");
}

/** Fills `desk` with `days` of history up to now, then records the session. The editor is left in front. */
export async function work(desk, { seed, days }) {
  const facts = factsOf(seed);
  fillHistory(desk.home, { days, seed });
  const since = new Date().toISOString();
  const seen = (text, kind) =>
    until(`"${text}" to be recorded`, async () => (await query(desk.context, { text, kind, since })).count, 60_000);
  const recorder = await desk.record();
  for (const part of [inTerminal, inBrowser, inEditor]) await part(desk, facts, seen);
  await recorder.stop();
  return facts;
}
