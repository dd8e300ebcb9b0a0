import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { channelFile, makePrivateFolder } from "../../core/base/home.ts";
import { MessageReader } from "../../core/capture/channel/messages.ts";
import { openNamedPipe } from "../../ffi/windows/pipe.ts";
import { scratch } from "../support/scratch.ts";

Deno.test("the editor's messages come through the named pipe in order, and its name goes with it", async () => {
  await using box = scratch();
  makePrivateFolder(box.home);
  // The other files' tests run in this process too.
  using restore = new DisposableStack();
  restore.adopt(Deno.env.get("DAYBOOK_HOME"), (home) => Deno.env.set("DAYBOOK_HOME", home));
  Deno.env.set("DAYBOOK_HOME", box.home);
  const channel = createRequire(import.meta.url)("../../integrations/vscode/channel.js");
  const pipe = openNamedPipe(channelFile(box.home));
  const reader = new MessageReader();
  assert.equal(pipe.read().length, 0);
  // More are sent than the pipe has instances.
  for (let round = 0; round < 8; round++) {
    const texts = [`${round}`, "é".repeat(20_000), "last"];
    for (const text of texts) channel.send({ type: "problems", text });
    assert.deepEqual(reader.push(pipe.read()).map(({ text }) => text), texts);
  }
  pipe.close();
  assert.equal(existsSync(channelFile(box.home)), false);
});
