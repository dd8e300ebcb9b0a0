import assert from "node:assert/strict";
import { desktop } from "../support/desktop.ts";
import { gtkApp, widget } from "./gtk.ts";

Deno.test("an unlabelled GTK 4 entry that hides its text is never read, though GTK gives the text", async () => {
  await using desk = await desktop();
  await desk.record();
  const entries = [{ visibility: false }, { visibility: false, text: "gooseberry" }, { id: "name" }];
  const form = [
    widget("Label", { label: "Who goes there", "mnemonic-widget": "name" }),
    ...entries.map((entry) => widget("Entry", entry)),
  ];
  await gtkApp(desk, "Gate", form, { version: 4 });
  await desk.found("Who goes there");
  await desk.type("periwinkle");
  await desk.key("ctrl+a", "BackSpace");
  await desk.type("marmalade\t\ta friend");
  await desk.found(["a friend", "--kind", "text.committed"]);
  await desk.found(["a friend", "--kind", "content.snapshot"]);
  assert.doesNotMatch(JSON.stringify(await desk.exported()), /periw|marma|gooseb/);
});

Deno.test("a drop-down gives the item that is chosen, and no other", async () => {
  await using desk = await desktop();
  await desk.record();
  const ports = widget("ComboBoxText", { active: 1 }, "<items><item>Dover</item><item>Dundee</item></items>");
  await gtkApp(desk, "Route", [widget("Label", { label: "Port" }), ports]);
  assert.equal((await desk.found(["Port", "--kind", "content.snapshot"])).text, "Port\nDundee");
});
