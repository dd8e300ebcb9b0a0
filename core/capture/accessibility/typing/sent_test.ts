import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../../../tests/support/fake_desktop.ts";
import { completeSent } from "./sent.ts";

const PAGE = "https://chat.example.com/";

/** What is recorded as typed after `act` has been done to the composer of a chat in a web view. */
async function typedInChat(act, settings = {}) {
  await using rig = recorderWithFakeDesktop(settings);
  rig.desktop.open("chat", { url: PAGE, text: "We accept no returns" });
  rig.desktop.focus("Message", { frames: [PAGE] });
  rig.clock.advance(1000);
  act(rig);
  rig.clock.advance(2000);
  return rig.typed();
}

function sendUnreported({ desktop, clock }) {
  desktop.type("Message", "We accept");
  clock.advance(20);
  desktop.change({ text: "We accept no returns\nWe accept the offer" });
  desktop.clear("Message");
}

Deno.test("the keys that a browser never reported are taken from the message as it appears", async () => {
  assert.deepEqual(await typedInChat(sendUnreported), [["We accept the offer", "cleared"]]);
  assert.deepEqual(await typedInChat(sendUnreported, { snapshots: false }), [["We accept", "cleared"]]);
});

Deno.test("a draft is not completed from a line that was already there", async () => {
  const typed = await typedInChat(({ desktop, clock }) => {
    desktop.type("Message", "We accept");
    clock.advance(20);
    desktop.clear("Message");
  });
  assert.deepEqual(typed, [["We accept", "cleared"]]);
});

Deno.test("a message is kept when its paragraph is replaced and the next is begun before a read", async () => {
  const typed = await typedInChat(({ desktop }) => {
    desktop.type("Message", "First one");
    desktop.set("Message", "", { removed: "\ufffc" });
    desktop.set("Message", "", { inserted: "\ufffc" });
    desktop.type("Message", "Next");
  });
  assert.deepEqual(typed, [["First one", "cleared"], ["Next", "idle"]]);
});

Deno.test("keys of the next message that are reported before the paragraph is replaced are not added", async () => {
  const typed = await typedInChat(({ desktop }) => {
    desktop.type("Message", "First one");
    desktop.set("Message", "Ne", { inserted: "Ne" });
    desktop.set("Message", "Ne", { removed: "\ufffc" });
    desktop.set("Message", "Ne", { inserted: "\ufffc" });
    desktop.type("Message", "xt");
  });
  assert.deepEqual(typed, [["First one", "cleared"], ["Next", "idle"]]);
});

Deno.test("a send that a browser reports twice is one message, and the same words sent again are another", async () => {
  const typed = await typedInChat(({ desktop, clock }) => {
    for (let sends = 0; sends < 2; sends++) {
      desktop.type("Message", "See you");
      clock.advance(20);
      desktop.set("Message", "");
      clock.advance(20);
      desktop.set("Message", "", { removed: "See you" });
      clock.advance(20);
    }
  });
  assert.deepEqual(typed, [["See you", "cleared"], ["See you", "cleared"]]);
});

Deno.test("a space that an editor takes out and puts back is one space", async () => {
  const typed = await typedInChat(({ desktop }) => {
    desktop.type("Message", "See ");
    desktop.backspace("Message");
    desktop.type("Message", " you");
    desktop.set("Message", "");
  });
  assert.deepEqual(typed, [["See you", "cleared"]]);
});

Deno.test("changes that a value already had are not counted twice", async () => {
  const typed = await typedInChat(({ desktop, clock }) => {
    const { value } = desktop.observer;
    desktop.type("Message", "See you");
    desktop.observer.value = () => ({ text: "See you the", partial: false, ahead: true });
    clock.advance(20);
    desktop.observer.value = value;
    desktop.type("Message", " there");
    desktop.set("Message", "");
  });
  assert.deepEqual(typed, [["See you there", "cleared"]]);
});

Deno.test("only as much is added as could have been missed", () => {
  const byHand = (stem, ...lines) => completeSent(stem, lines, { burst: false });
  assert.equal(byHand("See you ther", "Ada: See you there 10:42"), "See you there");
  assert.equal(byHand("See you there", "See you there 10:42"), "See you there");
  assert.equal(byHand("one\ntw", "one", "two"), "one\ntwo");
  assert.equal(byHand("light", "lighthouse keeper"), "light");
  assert.equal(byHand("cat", "bobcats"), "cat");
  assert.equal(byHand("1+(", "1+(2)"), "1+(2)");
});

for (
  const [browser, edits] of Object.entries({
    Chromium: [{ removed: "ee you at 5" }],
    Firefox: [{ removed: "see you at" }, { removed: " 5" }, { inserted: "s" }],
    "Firefox, around a letter": [{ removed: "see you " }, { removed: "t 5" }],
  })
) {
  Deno.test(`a send that ${browser} reports together with the next message's start is kept`, async () => {
    const cut = (text) => ({ desktop, clock }) => {
      desktop.type("Message", "see you at 5");
      clock.advance(100);
      desktop.change({ text });
      for (const edit of edits) desktop.set("Message", "s", edit);
    };
    assert.deepEqual(await typedInChat(cut("me: see you at 5")), [["see you at 5", "cleared"], ["s", "idle"]]);
    if (browser === "Chromium") assert.deepEqual(await typedInChat(cut("no message")), [["s", "idle"]]);
  });
}

Deno.test("keys of a burst that were reported with the wrong message are put right from the screen", () => {
  const lines = ["me: rich first apple", "me: second rich banana"];
  const inBurst = (stem) => completeSent(stem, lines, { burst: true });
  assert.equal(inBurst("rich first applese"), "rich first apple");
  assert.equal(inBurst("cond  rich bana"), "second rich banana");
  assert.equal(inBurst("second rich banth"), "second rich banana");
  assert.equal(inBurst("rich first apple pie order"), "rich first apple pie order");
  assert.equal(completeSent("rich first apples", lines, { burst: false }), "rich first apples");
});

Deno.test("what a field holds as its page loads was not typed, unlike a paste on arrival", async () => {
  const filled = (loads) => ({ desktop, clock }) => {
    desktop.focus("Notes", { frames: [PAGE] });
    desktop.set("Notes", "saved notes", { inserted: "saved notes" });
    clock.advance(50);
    if (loads) desktop.change({});
  };
  assert.deepEqual(await typedInChat(filled(true)), []);
  assert.deepEqual(await typedInChat(filled(false)), [["saved notes", "idle"]]);
});

Deno.test("a message is completed from the screen however long a slow browser takes to answer", async () => {
  const typed = await typedInChat(({ desktop, clock }) => {
    const { value } = desktop.observer;
    desktop.type("Message", "We acc");
    desktop.observer.value = () => ({ text: "", partial: false, ahead: true });
    clock.advance(900);
    desktop.observer.value = value;
    desktop.change({ text: "We accept the offer" });
    desktop.clear("Message");
  });
  assert.deepEqual(typed, [["We accept the offer", "cleared"]]);
});
