import assert from "node:assert/strict";
import { scratch } from "../../tests/support/scratch.ts";
import { updateState } from "../digests/state.ts";
import { updateSettings } from "../settings/file.ts";
import { trayView } from "./tray/menu.ts";
import { examine } from "../operations/recorder/doctor.ts";
import { standingProblems } from "./problems.ts";
import { status } from "../operations/recorder/status.ts";

const platform = () => Promise.resolve({ diagnose: () => Promise.resolve([]) });

Deno.test("status and doctor tell of an app that was stopped during a pause, and of a failing writer", async () => {
  await using box = scratch({ platform });
  updateSettings(box.home, (settings) => {
    Object.assign(settings, { enabled: true, pause: {} });
    settings.digests.enabled = true;
  });
  updateState(
    box.home,
    (state) => state.failure = { id: "", at: 0, times: 1, stamp: "", message: "The writer gave up." },
  );
  const { state, summary, problems } = await status(box.context, {});
  assert.equal(state, "paused");
  assert.match(summary, /not running/);
  assert.deepEqual(problems.map(({ id }) => id), ["stopped", "digests"]);
  const { checks } = await examine(box.context);
  assert.deepEqual(checks.filter(({ ok }) => !ok).map(({ name }) => name), ["recorder", "digests"]);
  assert.match((await box.run(["status"])).stdout, /daybook start[^]*The writer gave up/);
});

Deno.test("the tray does not say Recording while no app is chosen", async () => {
  await using box = scratch();
  const settings = updateSettings(box.home, (settings) => {
    settings.rules.mode = "include";
    return settings;
  });
  const standing = standingProblems({ home: box.home, now: Date.now(), settings });
  const { look, menu } = trayView({ state: "recording", front: "excluded", standing }, []);
  assert.equal(look, "trouble");
  assert.equal(menu[0].label, "Not recording: no app is chosen");
  assert.match(menu[1].label, /No app is on the include list/);
});
