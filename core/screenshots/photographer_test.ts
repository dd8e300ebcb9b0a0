import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../tests/support/fake_desktop.ts";
import { fence } from "../base/fence.ts";
import { erase } from "../operations/erase/erase.ts";
import { inspect } from "./inspect.ts";
import { Photographer } from "./photographer.ts";

const ON = { screenshots: { enabled: true } };
const TOKEN = ["ghp", "Zx81kQp0Lm3Nv7Rt5Wy9Bc2Df4Gh6Jk8Ms0A"].join("_");
const LONG_MS = 40_000;

/** A recorder whose camera notes its shots, and whose encoder notes what it is given and whether it was let go. */
function parts(settings = ON) {
  const made = recorderWithFakeDesktop(settings);
  const notes = { shots: [], negatives: [], failures: [], open: 0, onShot: () => {} };
  const hold = () => (notes.open++, { [Symbol.dispose]: () => notes.open-- });
  made.recorder.photographer = new Photographer({
    observer: made.desktop.observer,
    camera: { aim: hold, shoot: (key) => (notes.shots.push(key), notes.onShot() === null ? null : { of: key }) },
    encoder: { busy: false, open: () => ({ ...hold(), save: (shot) => notes.negatives.push(shot) }) },
    stamp: () => "stamp",
    failed: (error) => notes.failures.push(error),
  });
  return { ...made, notes, pictured: () => notes.negatives.map(({ text }) => text) };
}

Deno.test("a visit gets one picture however long it lasts, and coming back is another visit", async () => {
  await using made = parts();
  const { desktop, clock, notes, store } = made;
  desktop.open("editor", { text: "line 0" });
  clock.advance(2000);
  for (let line = 1; line < 20; line++) desktop.change({ text: `line ${line}` }), clock.advance(6000);
  desktop.open("mail", { text: "inbox" });
  clock.advance(3000);
  desktop.open("editor");
  clock.advance(3000);
  assert.deepEqual(made.pictured(), ["line 0", "inbox", "line 19"]);
  assert.deepEqual(notes.negatives.map(({ visit }) => visit), [...store.visits()].map(({ id }) => id));
  assert.deepEqual([notes.shots, notes.open], [["editor", "mail", "editor"], 0]);
});

Deno.test("a title that keeps changing gets a picture every ten seconds at most", async () => {
  await using made = parts();
  made.desktop.open("player", { text: "now playing" });
  for (let turn = 0; turn < 30; turn++) {
    made.desktop.change({ title: ["Apples", "Bread and jam", "Cheese"][turn % 3] });
    made.clock.advance(2000);
  }
  assert.ok([...made.store.visits()].length > 25);
  assert.ok(made.notes.shots.length >= 2 && made.notes.shots.length <= 7, `${made.notes.shots.length}`);
});

const NEVER = {
  "screenshots are off, as by default": [{}, {}],
  "content is off": [{ ...ON, content: false }, {}],
  "recording is paused": [{ ...ON, pause: {} }, {}],
  "the app is excluded": [{ ...ON, rules: { list: [{ id: 1, kind: "app", value: "app" }] } }, {}],
  "the window is private": [ON, { app: "firefox", title: "News — Mozilla Firefox Private Browsing" }],
  "a browser cannot be read": [ON, { app: "chromium", accessible: false }],
  "the app is not accessible": [ON, { accessible: false }],
  "the app hangs": [ON, { hung: true }],
  "there is no text": [ON, { text: " \n" }],
  "the text has a secret": [ON, { text: `token ${TOKEN}` }],
  "the text has a card number": [ON, { text: "4111 1111 1111 1111" }],
  "the title has a secret": [ON, { title: `curl ${TOKEN}` }],
  "the URL has a secret": [ON, { url: `https://example.com/?access_token=${TOKEN}` }],
  "daybook's own answer shows": [ON, { text: `$ cat answer\n${fence("old words")}` }],
  "a password field shows": [ON, {}, ({ focus }) => focus("Secret", { secure: true })],
  "a password is revealed": [ON, {}, ({ set }) => set("Password", "plain words")],
  "a secret is half typed": [
    ON,
    {},
    ({ set, focus }) => (set("Notes", TOKEN.slice(0, 14)), focus("Other").value = "x"),
  ],
  "a password wraps in a page": [ON, {}, ({ observer }) => {
    const text = "psql postgres://harbour_application\n:lemontree@db.example.com:5432";
    observer.visible = (_, filter) => ({ text: filter.frame("https://example.com/") ? text : "", partial: false });
  }],
  "the read is partial": [ON, {}, ({ observer }) => observer.visible = () => ({ text: "some", partial: true })],
};
for (const [when, [settings, window, prepare]] of Object.entries(NEVER)) {
  Deno.test(`the camera is not used when ${when}`, async () => {
    await using made = parts(settings);
    made.desktop.open("app", { text: "ordinary words", ...window });
    prepare?.(made.desktop);
    made.clock.advance(LONG_MS);
    assert.deepEqual([made.notes.shots, made.notes.failures], [[], []]);
  });
}

const SPOILERS = {
  "a secret appears": ({ desktop }) => desktop.change({ text: TOKEN }),
  "the window turns into an excluded one": ({ desktop }) => desktop.change({ title: "My password" }),
  "an excluded window comes in front": ({ desktop }) => desktop.open("keepassxc"),
  "the app hangs": ({ desktop }) => desktop.change({ hung: true }),
  "the screen is locked": ({ desktop }) => desktop.system({ locked: true }),
  "recording is paused": ({ configure }) => configure({ ...ON, pause: {} }),
  "screenshots are turned off": ({ configure }) => configure({}),
  "a rule excludes it": ({ configure }) =>
    configure({ ...ON, rules: { list: [{ id: 1, kind: "app", value: "app" }] } }),
};
for (const [when, spoil] of Object.entries(SPOILERS)) {
  Deno.test(`a shot is thrown away when ${when}, during it or just after`, async () => {
    for (const during of [true, false]) {
      await using made = parts();
      if (during) made.notes.onShot = () => void spoil(made);
      made.desktop.open("app", { text: "ordinary words" });
      while (!made.notes.shots.length) made.clock.advance(50);
      if (!during) spoil(made);
      made.clock.advance(LONG_MS);
      assert.deepEqual([made.pictured(), made.notes.open], [[], 0]);
    }
  });
}

Deno.test("a window that changes under the camera is pictured when it stands still, if that is soon", async () => {
  for (const [changes, expected] of [[2, ["state 2"]], [Infinity, []]]) {
    await using made = parts();
    const { notes, desktop } = made;
    notes.onShot = () => notes.shots.length <= changes && desktop.change({ text: `state ${notes.shots.length}` });
    desktop.open("app", { text: "state 0" });
    made.clock.advance(5 * LONG_MS);
    assert.deepEqual(made.pictured(), expected);
    assert.ok(notes.shots.length <= 6);
  }
});

Deno.test("what was erased does not come back as a picture while it stays on screen", async () => {
  await using made = parts();
  const { desktop, clock } = made;
  desktop.open("app", { text: "a private matter" });
  clock.advance(3000);
  await erase(made.context, { all: true });
  clock.advance(3000);
  desktop.change({ text: "a private matter\nand more" });
  clock.advance(LONG_MS);
  assert.deepEqual([made.snapshots(), made.pictured()], [["and more"], ["a private matter"]]);
  desktop.change({ title: "Elsewhere", text: "other things" });
  clock.advance(LONG_MS);
  assert.deepEqual(made.pictured(), ["a private matter", "other things"]);
});

Deno.test("a camera that fails costs the picture and nothing else", async () => {
  await using made = parts();
  made.notes.onShot = () => assert.fail("no memory");
  made.desktop.open("app", { text: "ordinary words" });
  made.clock.advance(LONG_MS);
  assert.deepEqual([made.snapshots(), made.notes.failures.length, made.notes.open], [["ordinary words"], 1, 0]);
});

Deno.test("a browser is pictured only where its page is known to lie", () => {
  const verdict = {
    kind: "open",
    browser: true,
    title: "News",
    reader: () => ({ filter: {}, clean: (text) => text, withheld: () => false }),
  };
  const areaFor = (area) => {
    const observer = { visible: () => ({ text: "words", partial: false }), pageArea: () => area };
    const found = inspect(observer, { front: { title: "News - Chromium", accessible: true }, verdict });
    return found.area ?? found;
  };
  const page = { left: 0, top: 0.1, right: 1, bottom: 1 };
  assert.deepEqual(areaFor(page), page);
  for (
    const area of [null, { ...page, top: -0.5 }, { ...page, bottom: 3 }, { ...page, right: 0 }, { ...page, top: NaN }]
  ) {
    assert.equal(areaFor(area), "unsure");
  }
});
