import assert from "node:assert/strict";
import { selfCommand } from "../../core/base/install.ts";

/**
 * Runs `daybook ...args` on a terminal, types each reply once its question shows, and returns all that was shown. Each of
 * `replies` is a question, its reply, and perhaps something to do while the question waits.
 */
export async function converse(box, args, replies) {
  const command = selfCommand("cli", ...args).map((word) => `'${word}'`).join(" ");
  const child = new Deno.Command("/usr/bin/script", {
    args: ["-qec", command, "/dev/null"],
    env: box.env,
    clearEnv: true,
    stdin: "piped",
    stdout: "piped",
  }).spawn();
  const keys = child.stdin.getWriter();
  const waiting = [...replies];
  let screen = "";
  let answered = 0;
  for await (const chunk of child.stdout.pipeThrough(new TextDecoderStream())) {
    screen += chunk;
    if (!waiting.length || !screen.includes(waiting[0][0], answered)) continue;
    answered = screen.length;
    const [, reply, meanwhile] = waiting.shift();
    await meanwhile?.();
    await keys.write(new TextEncoder().encode(`${reply}\r`));
  }
  await keys.close();
  assert.deepEqual([(await child.status).code, waiting], [0, []], screen);
  return screen;
}
