/** Records a window of daybook's own from end to end, into a folder that is then removed. */

import { systemClock } from "../../base/clock.ts";
import { Recorder } from "../../capture/recorder.ts";
import { type Context, createContext } from "../../context.ts";
import { UserError } from "../../base/errors.ts";
import { query } from "../history/query.ts";
import { selfCommand, spawnSelf } from "../../base/install.ts";
import type { Check, Observer } from "../../ports/platform.ts";
import { SELF_TEST_TITLE } from "../../privacy/rules/self.ts";
import { settingsSchema } from "../../settings/schema.ts";
import { VERSION } from "../../base/version.ts";
import { checkThat } from "./doctor.ts";
import { keysIn } from "../../keys/mod.ts";

const TEST_MS = 15_000;
const STEP_MS = 100;
const MARK = "the quick self-test";
const SECRET = "Self7test9Only";

/** What the hidden command `test-window` shows. */
export const TEST_WINDOW = { title: SELF_TEST_TITLE, text: `${MARK} password=${SECRET}`, ms: TEST_MS };

export interface SelfTest {
  ok: boolean;
  system: string;
  checks: Check[];
}

/** `observer`, blind to every window but the test's. */
function blinkered(observer: Observer): Observer {
  const front: Observer["front"] = () => {
    const window = observer.front();
    return window?.title === SELF_TEST_TITLE ? window : null;
  };
  return new Proxy(observer, {
    get: (_, name: keyof Observer) => name === "front" ? front : observer[name]?.bind(observer),
  });
}

async function record(context: Context): Promise<string> {
  const observer = blinkered(await (await context.platform()).openObserver());
  const settings = settingsSchema.parse({ enabled: true });
  const recorder = new Recorder({
    observer,
    journal: await context.store(),
    clock: systemClock,
    settings: () => settings,
  });
  await using _window = spawnSelf(selfCommand("cli", "test-window"), { stdin: "null", stdout: "null", stderr: "null" });
  try {
    for (const began = performance.now(); performance.now() - began < TEST_MS;) {
      recorder.step(observer.wait(STEP_MS));
      const [hit] = (await query(context, { text: MARK })).events;
      if (hit?.text?.includes(SECRET)) throw new UserError("the test window's password was not scrubbed");
      if (hit) return `a window was read, scrubbed, stored and found in ${Math.round(performance.now() - began)} ms`;
    }
    const { problem, front, seen } = recorder.condition;
    const seenButUnread = `the test window came to the front, but no text arrived (${front})`;
    throw new UserError(problem?.cause ?? (seen.length ? seenButUnread : "the test window was never seen in front"));
  } finally {
    observer.close();
  }
}

/** The report holds no captured text and names no app. */
export async function selfTest({ platform }: Context): Promise<SelfTest> {
  const checks = await (await platform()).diagnose({ thorough: true });
  const home = Deno.makeTempDirSync({ prefix: "daybook-self-test-" });
  const context = createContext({ home, platform, keys: () => Promise.resolve(keysIn(home, home)) });
  try {
    const recording = await checkThat("recording", () => record(context));
    const system = `daybook ${VERSION}, Deno ${Deno.version.deno}, ${Deno.build.target} ${Deno.osRelease()}`;
    return { ok: recording.ok, system, checks: [...checks, recording] };
  } finally {
    await context.close();
    Deno.removeSync(context.home, { recursive: true });
  }
}
