import assert from "node:assert/strict";
import { recorderWithFakeDesktop } from "../../../tests/support/fake_desktop.ts";

const MONACO = { role: "text_area", classes: ["native-edit-context"], frames: ["file:///app"] };

function verdictOn(rig, id) {
  rig.clock.advance(6000);
  const { front, seen } = rig.recorder.condition;
  return [front, seen.find((app) => app.id === id).content];
}

Deno.test("an app that gives only the labels around its content counts as giving no text", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.observer.exposesContent = (window) => window !== "viewer";
  rig.desktop.open("viewer", { text: "Thumbnails" });
  assert.deepEqual(verdictOn(rig, "viewer"), ["textless", "none"]);
  assert.deepEqual(rig.snapshots(), ["Thumbnails"]);
  rig.desktop.open("notes");
  assert.deepEqual(verdictOn(rig, "notes"), ["recorded", "read"]);
  rig.desktop.open("game", { accessible: false });
  assert.deepEqual(verdictOn(rig, "game"), ["textless", "none"]);
});

Deno.test("VS Code gives no text until one of its editors does", async () => {
  await using rig = recorderWithFakeDesktop();
  rig.desktop.open("code", { text: "EXPLORER" });
  rig.desktop.focus("Editor", MONACO);
  assert.deepEqual(verdictOn(rig, "code"), ["textless", "no_editor"]);
  rig.desktop.set("Editor", "let tide;");
  rig.desktop.focus("Commit message", MONACO);
  assert.deepEqual(verdictOn(rig, "code"), ["recorded", "read"]);
});
