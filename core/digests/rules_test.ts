import assert from "node:assert/strict";
import { digestBox, work } from "../../tests/digests/box.ts";
import { posixTest } from "../../tests/support/posix.ts";
import { load } from "../../tests/support/records.ts";
import { updateSettings } from "../settings/file.ts";
import { settingsSchema } from "../settings/schema.ts";
import { allowedBy } from "./places.ts";

const ONLY_EDITOR = { mode: "include", list: [{ id: 1, kind: "app", value: "Editor", include: true }] };
const diary = (n) => work(n, "HIDDEN thoughts", { app: "Diary", title: "HIDDEN day" });

posixTest("an app that is no longer listed reaches no writer, not even through an earlier digest", async () => {
  await using box = await digestBox(diary(0));
  await box.write();
  assert.match(box.read(box.names()[0]), /HIDDEN/);
  await load(box, [...work(1, "the plan"), ...diary(2)]);
  updateSettings(box.home, ({ rules }) => Object.assign(rules, ONLY_EDITOR));
  box.set({ rollup: true });
  box.writer("cat >> $BOX/prompts; echo Worked.");
  box.clock.seconds = 12 * 3600;
  const { written } = await box.write();
  assert.equal(written.length, 2);
  assert.match(box.told("prompts"), /the plan/);
  assert.doesNotMatch(box.told("prompts") + written.map(box.read).join(), /HIDDEN|diary/i);
  assert.deepEqual((await box.write()).written, []);
});

Deno.test("the include list of sites binds digests, and so does a rule that names an app by an alias", () => {
  const list = [
    { id: 1, kind: "domain", value: "work.example", include: true },
    { id: 2, kind: "app", value: "soffice" },
  ];
  const writer = { id: "writer", name: "Writer", aliases: ["soffice"] };
  const allowed = allowedBy(settingsSchema.parse({ rules: { siteMode: "include", list } }).rules, [writer]);
  const page = (url) => allowed({ app: { id: "firefox", name: "Firefox" }, title: "Page", url }).kind;
  assert.deepEqual(["https://work.example/", "https://a.example/", undefined].map(page), ["open", "excluded", "bare"]);
  assert.equal(allowed({ app: { id: "writer", name: "Writer" } }).kind, "excluded");
});

posixTest("a writer's temporary files go with its job", async () => {
  await using box = await digestBox(work(0, "the plan"));
  box.writer('copy=$(mktemp); cat > "$copy"; printf %s "$copy" > $BOX/path; echo Worked.');
  await box.write();
  assert.ok(box.told("path").startsWith(box.home));
  assert.throws(() => Deno.statSync(box.told("path")), Deno.errors.NotFound);
});
