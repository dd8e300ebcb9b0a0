import assert from "node:assert/strict";
import { settingsSchema } from "../../settings/schema.ts";
import { judgeApp } from "./app_verdicts.ts";

const SETTINGS = settingsSchema.parse({ ocr: { apps: ["kitty"] } });

const judged = (id, readable, content) =>
  judgeApp({ app: { id, name: id }, aliases: [], readable }, content, undefined, SETTINGS);

Deno.test("what was read of an app counts for more than what it promises", () => {
  assert.equal(judged("okular", true, "none").readable, false);
  assert.equal(judged("kitty", false, "read").readable, true);
});

Deno.test("an app that gives no text is pointed to the source that can read it", () => {
  assert.match(judged("okular", true, "none").remedy, /`daybook ocr add okular`/);
  assert.match(judged("kitty", false).remedy, /^OCR is on/);
  assert.match(judged("code", false).remedy, /`daybook editor install`/);
  assert.match(judged("chromium", true, "no_editor").remedy, /`daybook editor install`/);
  assert.doesNotMatch(judged("firefox", false).remedy, /OCR/);
  assert.match(judged("x; reboot", false).remedy, /`daybook ocr add APP`/);
});
