import assert from "node:assert/strict";
import { Recorder } from "../../core/capture/recorder.ts";
import { settingsSchema } from "../../core/settings/schema.ts";
import { scratch } from "../support/scratch.ts";
import { adopt, area, field, group, label, page, password } from "./fake/elements.ts";
import { fakeMac } from "./fake/mac.ts";

const START = Date.parse("2027-03-01T09:00:00Z");

/** The real recorder on the fake Mac, stepped as the worker does it. */
async function recording(box, mac) {
  const [store, observer] = [await box.context.store(), mac.observe()];
  const settings = settingsSchema.parse({ enabled: true });
  const clock = () => ({ wallMs: START + mac.time, monotonicMs: mac.time });
  const recorder = new Recorder({ observer, journal: store, clock, settings: () => settings });
  function run(ms) {
    for (const end = mac.time + ms; mac.time < end;) {
      mac.inputs.move = mac.time;
      recorder.step(observer.wait(50));
    }
  }
  return { recorder, store, run, events: (kind) => [...store.events()].filter((event) => event.kind === kind) };
}

Deno.test("the recorder keeps a page, a sent message and a command, and no password or private window", async () => {
  await using box = scratch();
  using mac = fakeMac();
  const { recorder, store, run, events } = await recording(box, mac);
  const [composer, secret] = [field("", { AXDescription: "Message" }), password("")];
  const chat = page("https://chat.example/7", { AXTitle: "Vendor" }, group({}, label("Our offer")), composer, secret);
  const chrome = mac.launch("Google Chrome", { bundleId: "com.google.Chrome", sleeping: "until its role is read" });
  mac.open(chrome, "Vendor - Google Chrome", [group({}, field("chat.example/7"), chat)]);
  mac.focus(composer);
  run(2000);
  for (const text of ["We", "We accept"]) (mac.type(composer, text), run(100));
  mac.type(composer, "");
  adopt(chat, group({}, label("We accept")));
  run(500);
  mac.focus(secret);
  mac.type(secret, "canary one");
  run(7000);

  const hidden = page("https://canary.example/", { AXTitle: "canary two" }, label("canary three"));
  mac.open(chrome, "canary two - Google Chrome (Incognito)", [group({}, hidden)]);
  run(7000);

  const screen = area("$ ", { settable: false });
  mac.open(mac.launch("Terminal", { bundleId: "com.apple.Terminal" }), "zsh", [screen]);
  mac.focus(screen);
  run(2000);
  mac.type(screen, "$ make\nerror: no target\n$ ");
  run(7000);
  recorder.close();

  const typed = events("text.committed").map(({ text, reason, window }) => [text, reason, window.url]);
  assert.deepEqual(typed, [["We accept", "cleared", "https://chat.example/7"]]);
  const seen = events("content.snapshot").map(({ text }) => text).join("\n");
  assert.match(seen, /^Our offer[^]*We accept[^]*\$ make\nerror: no target/);
  assert.doesNotMatch(JSON.stringify([...store.events(), ...store.visits()]), /canary/);
  assert.deepEqual([...store.gaps()].map(({ reason }) => reason), ["excluded"]);
});

Deno.test("the recorder is blocked until the grant, records within seconds of it, and counts a lock as a gap", async () => {
  await using box = scratch();
  using mac = fakeMac({ granted: false, remembersTrust: false });
  const { recorder, store, run, events } = await recording(box, mac);
  mac.open(mac.launch("Notes"), "List", [label("milk")]);
  run(10_000);
  assert.equal(recorder.condition.state, "blocked");
  mac.granted = true;
  run(4000);
  assert.deepEqual([recorder.condition.state, events("content.snapshot")[0].text], ["recording", "milk"]);
  mac.session.CGSSessionScreenIsLocked = true;
  run(10_000);
  recorder.close();
  assert.deepEqual([...store.gaps()].map(({ reason }) => reason), ["blocked", "locked"]);
});
