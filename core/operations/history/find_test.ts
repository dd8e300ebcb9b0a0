import assert from "node:assert/strict";
import { DAY, ms, seen, stored, typed, withSql } from "../../../tests/support/stored.ts";
import { SLABS_PER_BLOCK } from "../../store/file/slabs.ts";
import { erase } from "../erase/erase.ts";
import { prune } from "../erase/retention.ts";
import { find } from "./find.ts";
import { queryOrSimilar } from "./similar.ts";

/** A history with a screen for each text, two hours apart, so that the older ones are in sealed blocks. */
async function screens(...texts) {
  const box = await stored();
  box.clock.now = 30 * DAY;
  texts.forEach((text, at) => box.visit(at * 7200, at * 7200 + 60, { title: `#${at}` }, seen(at * 7200, text)));
  const ask = (about, more = {}) => find(box.context, { about, ...more });
  const found = async (about, more = {}) => (await ask(about, more)).events.map(({ text }) => text);
  return { ...box, ask, found };
}

const REMEMBERED = {
  "curl: (7) Connection refused": [
    "refused connection",
    "what was that error about a refused connection?",
    "conection",
  ],
  "! [remote] main: the push is rejected": ["push rejected", "rejecting pushes", "push rejected mango"],
  "Python uses banker's rounding": ["bankers rounding", "round banker", "BANKER’S"],
  "DB_PORT=5433": ["db port", "dbport", "dbPort"],
  "const name = getUserName();": ["user name", "get_user_name", "getusername"],
  "Call with Katarzyna Wiśniewska": ["katarzina", "wisniewska", "catarzyna", "katar"],
  "Le café était fermé, les fenêtres ouvertes": ["cafe ferme", "fenetre ouverte"],
  "Die Stromrechnung für die Häuser": ["haus", "rechnung"],
  "Мы обсуждали новые договоры": ["новый договор", "обсуждать", "дговоры"],
  "明天下午的会议改到三楼": ["三楼 会议", "会议在哪里", "会议室", "楼"],
  "東京都の天気予報は雨です": ["天気 東京", "予報"],
  "昨日は寿司を食べました": ["食べる"],
  "회의는 내일 서울에서 열립니다": ["서울 회의", "회의를"],
  "พรุ่งนี้มีประชุมที่กรุงเทพ": ["ประชุม"],
  "zebra at the top\nnothing\nnothing more\nand a giraffe below": ["giraffe zebra"],
  "Templates in C++ are hard": ["c++"],
  "error TS2345 in plan C": ["ts2345", "2345"],
};

Deno.test("what is half remembered comes first", async () => {
  const others = ["the connection is fine", "a port in a storm", "push the door", "今天的天空", "my user"];
  await using box = await screens(...Object.keys(REMEMBERED), ...others);
  for (const [text, questions] of Object.entries(REMEMBERED)) {
    for (const about of questions) {
      const found = await box.found(about);
      assert.ok(found[0] === text || about === "conection" && found.includes(text), `${about}: ${found}`);
    }
  }
});

Deno.test("the answer says what it corrected and what it could not find", async () => {
  await using box = await screens("We received the invoice");
  const { corrected, missing, events } = await box.ask("Recieved invoices xylophone");
  assert.deepEqual(corrected, [{ from: "Recieved", to: "received" }]);
  assert.deepEqual(missing, ["xylophone"]);
  assert.deepEqual(events[0].matched, ["received", "invoice"]);
  assert.equal((await box.ask("xylophone")).empty.reason, "no_match");
  await assert.rejects(box.ask("?!"), /Give a word to find/);
  await assert.rejects(box.ask("-invoice"), /beside those to exclude/);
  await assert.rejects(box.ask(Array.from({ length: 101 }, (_, at) => at).join(" ")), /the most is 100/);
});

Deno.test("quotes demand a phrase, a dash excludes, and any alternative will do", async () => {
  await using box = await screens("red apple pie", "apple, red", "a red\napple in tests", "exit -15 --force", "pear");
  assert.deepEqual((await box.found('"red apple"')).sort(), ["a red\napple in tests", "red apple pie"]);
  assert.deepEqual(await box.found("“red apple” -test"), ["red apple pie"]);
  assert.deepEqual(await box.found('apple -"red apple"'), ["apple, red"]);
  assert.deepEqual(await box.found('"red aple"'), []);
  assert.deepEqual(await box.found("-15 --force"), ["exit -15 --force"]);
  assert.deepEqual((await box.found(["pears", "pie", "pie"])).sort(), ["pear", "red apple pie"]);
});

Deno.test("rare words, closeness, a phrase, a title and typing raise the rank, and time breaks ties", async () => {
  const filler = "lorem ipsum dolor sit amet ".repeat(4);
  await using box = await screens("blue whale", "whale blue", `blue ${filler} whale`, "whale", "blue one", "blue two");
  assert.deepEqual(await box.found("blue whale", { limit: 4 }), [
    "blue whale",
    "whale blue",
    `blue ${filler} whale`,
    "whale",
  ]);
  assert.deepEqual((await box.found("blue")).slice(0, 2), ["blue two", "blue one"]);
  assert.deepEqual((await box.found("blue whale", { order: "newest" })).slice(1), ["whale blue", "blue whale"]);
  box.visit(DAY, DAY + 9, { title: "Otter facts" }, seen(DAY, "they swim"));
  box.visit(2 * DAY, 2 * DAY + 9, { title: "chat" }, typed(2 * DAY, "an otter typed"));
  box.visit(3 * DAY, 3 * DAY + 9, { title: "page" }, seen(3 * DAY, "an otter shown"));
  assert.equal((await box.found("otter"))[2], "an otter shown");
});

Deno.test("a page seen many times is one hit, and so is a message as draft, sent and shown", async () => {
  await using box = await screens();
  const page = { app: "Browser", title: "Otters", url: "https://zoo.example/otters" };
  for (let day = 0; day < 3; day++) {
    const at = day * DAY;
    box.visit(
      at,
      at + 9,
      page,
      { at, kind: "app.activated" },
      seen(at + 1, `otters hold hands\nday ${day}`),
      seen(at + 2, `an otter ${day}`),
    );
  }
  const pages = (await box.ask("otters")).events;
  assert.deepEqual(pages.map(({ kind, seen }) => [kind, seen.times]), [["content.snapshot", 6]]);

  const at = 5 * DAY;
  const message = "we accept the offer from Monday";
  const drafts = [
    typed(at, "we acept the offer"),
    typed(at + 1, "we accept the offer"),
    typed(at + 2, message, "cleared"),
  ];
  box.visit(at, at + 9, { app: "Chat" }, ...drafts, seen(at + 3, `Ana: well?\nMe 10:02 ${message}`));
  assert.deepEqual((await box.ask("accept offer")).events.map(({ text, sent }) => [text, sent]), [[message, true]]);

  box.visit(at + 20, at + 30, { app: "Terminal" }, seen(at + 20, "fatal: no disk"), seen(at + 25, "fatal: no network"));
  assert.deepEqual(await box.found("fatal"), ["fatal: no network", "fatal: no disk"]);
});

Deno.test("the pages that a typed search leads to are hits of their own", async () => {
  await using box = await screens();
  box.visit(0, 9, { app: "Browser", title: "Search" }, typed(1, "connection refused on port", "blur"));
  box.visit(30, 90, { app: "Browser", title: "Answers" }, seen(31, "Why connection refused on port 22?"));
  assert.equal((await box.ask("refused connection")).count, 2);
});

Deno.test("an excerpt shows every word that matched, however far apart, within the budget", async () => {
  const filler = "lorem ipsum ".repeat(300);
  await using box = await screens(`${filler}walrus ${filler}penguins ${filler}\n${"line\n".repeat(50)}an albatross`);
  for (const maxChars of [undefined, 900]) {
    const answer = await box.ask("albatros penguin walrus", { maxChars });
    assert.match(answer.events[0].text, /walrus[^]*penguins[^]*albatross/);
    assert.ok(JSON.stringify(answer).length <= (maxChars ?? 2000));
  }
});

Deno.test("a long line of an excerpt gets the room that short ones leave", async () => {
  const sentence = `${
    "We wrote about the totals. ".repeat(4)
  }The auditors arrive on Thursday, and want it mended by then.`;
  await using box = await screens(["billing", "from billing", "to billing", "cc billing", sentence].join("\n"));
  assert.ok((await box.found("billing auditors"))[0].includes(sentence));
});

Deno.test("a command that failed is not hidden by a later run that did well", async () => {
  await using box = await screens();
  const ran = (at, exit) => ({ ...seen(at, "git push"), kind: "command.ran", source: "shell", exit });
  box.visit(0, 60, { title: "shop" }, ran(1, 1), ran(2, 128), ran(3, 0), ran(4, 0));
  assert.deepEqual((await box.ask("push")).events.map(({ exit }) => exit), [0, 128]);
});

Deno.test("filters narrow the hits", async () => {
  await using box = await screens();
  box.visit(0, 9, { app: "Browser", url: "https://docs.example.com/" }, seen(1, "tulip docs"), typed(2, "my tulips"));
  box.visit(DAY, DAY + 9, { app: "Notes" }, seen(DAY, "tulip notes"));
  assert.deepEqual(await box.found("tulip", { site: "example.com", kind: "content.snapshot" }), ["tulip docs"]);
  assert.deepEqual(await box.found("tulip", { app: "notes" }), ["tulip notes"]);
  assert.deepEqual(await box.found("tulip", { since: `${ms(2)}`, until: `${ms(9)}` }), ["my tulips"]);
});

Deno.test("what is erased leaves the lexicons, and a lexicon that is lost is made again", async () => {
  await using box = await screens("the quokka plan", ...Array(20).fill("another plan"));
  assert.equal((await box.ask("quoka")).corrected[0].to, "quokka");
  const lexicons = () => withSql(box, (db) => db.all("SELECT id FROM lexicons").map(({ id }) => id));
  const before = lexicons();
  await erase(box.context, { matching: "quokka" });
  assert.deepEqual((await box.ask("quoka")).missing, ["quoka"]);
  assert.ok(before.length && !lexicons().includes(before[0]));
  const whole = await box.ask("plans");
  box.store.close();
  withSql(box, (db) => db.run("UPDATE lexicons SET bytes = randomblob(length(bytes))"));
  assert.deepEqual(await box.ask("plans"), whole);
});

Deno.test("retention prunes the lexicons with their blocks", async () => {
  await using box = await screens();
  ["the quokka plan", "the wombat plan", "today's plan"].forEach((text, at) => {
    const start = [-80, -10, 30][at] * DAY;
    box.visit(start, start + 9, {}, seen(start, text));
  });
  const blocksIn = (sql) => withSql(box, (db) => db.all(sql).map(({ block }) => block));
  const withLexicons = () => blocksIn(`SELECT DISTINCT id / ${SLABS_PER_BLOCK} AS block FROM lexicons`);
  const [old, kept] = withLexicons();
  assert.equal((await box.ask("quoka")).corrected[0].to, "quokka");
  withSql(box, (db) => db.run("UPDATE state SET trusted_at = ?", box.context.now()));
  await prune(box.context);
  assert.ok(old < kept);
  assert.deepEqual(withLexicons(), [kept]);
  const { missing, corrected } = await box.ask("quoka wombot");
  assert.deepEqual([missing, corrected], [["quoka"], [{ from: "wombot", to: "wombat" }]]);
});

Deno.test("query stays literal, and shows what find would", async () => {
  await using box = await screens("Connection refused");
  const answer = await queryOrSimilar(box.context, { text: "refused connection" });
  assert.deepEqual([answer.count, answer.events, answer.empty.reason], [0, [], "no_match"]);
  assert.equal(answer.similar.events[0].text, "Connection refused");
  for (const text of ["refused", "xylophone", "%%"]) {
    assert.ok(!("similar" in await queryOrSimilar(box.context, { text })));
  }
});

Deno.test("the command takes -words, and fences its corrections", async () => {
  await using box = await screens("red apple", "green apple");
  assert.deepEqual((await box.json("find", "aple", "-green", "--limit", "5")).events.map(({ text }) => text), [
    "red apple",
  ]);
  assert.match(
    (await box.run(["find", "aple", "kiwi"])).stdout,
    /best first\n<<<.*\n. Corrected: "aple" to "apple"\n. Not found: "kiwi"/,
  );
  assert.match((await box.run(["find", "apple", "--sinse", "1h"])).stderr, /unknown option '--sinse'/);
  assert.match((await box.run(["query", "apple red"])).stdout, /^0 events[^]*exact text was not found[^]*red apple/);
});
