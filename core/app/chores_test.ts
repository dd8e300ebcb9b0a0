import assert from "node:assert/strict";
import { Chores } from "./chores.ts";

Deno.test("a chore that cannot be started during an upgrade is started after it, once", async () => {
  const real = Object.getOwnPropertyDescriptor(Deno, "Command");
  using _restore = { [Symbol.dispose]: () => Object.defineProperty(Deno, "Command", real) };
  const started = [];
  let installed = false;
  class Command {
    constructor(_program, { args }) {
      this.line = args.slice(args.findIndex((word) => /cli\.[jt]s$/.test(word)) + 1).join(" ");
    }
    spawn() {
      if (!installed) throw new Deno.errors.NotFound("Failed to spawn");
      started.push(this.line);
      return { status: Promise.resolve({ code: 0 }) };
    }
  }
  Object.defineProperty(Deno, "Command", { value: Command, configurable: true });

  const [chores, now] = [new Chores("unused"), Date.UTC(2027, 0, 1, 9, 5)];
  chores.runDue(now, 15);
  installed = true;
  for (const later of [5000, 10_000]) await chores.runDue(now + later, 15);
  assert.deepEqual(started, ["maintain", "digests run --scheduled"]);
});
