import assert from "node:assert/strict";
import { mock } from "node:test";
import { createGate } from "../../core/privacy/windows/gate.ts";
import { compileRules } from "../../core/privacy/rules/mod.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { user32 } from "../../ffi/windows/native/libraries.ts";
import { ask } from "../../ffi/windows/native/window.ts";
import { checkObserverContract, FORM } from "../support/observer_contract.ts";
import { until } from "../support/scratch.ts";
import { KEYS, observe, open, openScript, press, type } from "./inside.ts";

const OPEN = { webOnly: false, frame: () => true, field: (control, read) => control.secure ? "(secure)" : read() };

/** Wine fetches each property with calls of its own, so on a busy machine a read of a provider would run out of time. */
function withoutDeadline(read) {
  const clock = mock.method(performance, "now", () => 0);
  try {
    return read();
  } finally {
    clock.mock.restore();
  }
}

Deno.test("the observer keeps its contract on standard controls", async (t) => {
  using observer = observe();
  await using form = await openScript(FORM.title, "form_app.ts", JSON.stringify(FORM));
  const labels = [...FORM.fields, FORM.password].map(({ label }) => label);
  await checkObserverContract(t, observer, () => ({
    focus: (label) => ask(form.window, C.WM_APP, BigInt(labels.indexOf(label))),
    type,
    select: () => press(KEYS.shift, KEYS.home),
    close: () => user32().PostMessageW(form.window, C.WM_CLOSE, 0n, 0n),
  }));
});

Deno.test("a long file in Notepad is read where it is shown", async () => {
  const path = Deno.makeTempFileSync({ prefix: "long", suffix: ".txt" });
  Deno.writeTextFileSync(path, Array.from({ length: 5000 }, (_, n) => `line ${n}`).join("\r\n"));
  using observer = observe();
  await using _notepad = await open("long", "notepad.exe", path);
  const key = await observer.inFront("long");
  const shown = () => observer.visible(key, OPEN, 100_000).text;
  await until("the file", () => shown().startsWith("line 0\nline 1\n"));
  assert.doesNotMatch(shown(), /line 100/);
  press(KEYS.control, KEYS.end);
  await until("its end", () => shown().includes("line 4998\nline 4999"));
  assert.doesNotMatch(shown(), /line 4900/);
  assert.deepEqual(observer.value(observer.focus(key), 20), { text: "line 4998\nline 4999", partial: true });
});

Deno.test("a provider's tree is read through UI Automation", async () => {
  using observer = observe();
  await using _app = await openScript("Shipments", "provider_app.ts", "app", "Shipments");
  const key = await observer.inFront("Shipments");
  assert.deepEqual(withoutDeadline(() => observer.visible(key, OPEN, 1000)), {
    text: "Shipment 4471 is late\nStatus held at customs\n(secure)",
    partial: false,
  });
});

Deno.test("a browser window whose only marker is in its root view is private", async () => {
  using observer = observe();
  await using _app = await openScript("Offer", "provider_app.ts", "browser", "Offer - Chromium");
  await observer.inFront("Offer");
  const front = { ...observer.front(), app: { id: "chrome.exe", name: "Google Chrome" } };
  const rules = compileRules({ mode: "exclude", siteMode: "exclude", list: [] });
  assert.equal(withoutDeadline(() => createGate(observer).judge(front, rules)).kind, "excluded");
});
