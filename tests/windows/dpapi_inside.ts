import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Keys } from "../../core/keys/keys.ts";
import { keyFolder } from "../../core/keys/vault.ts";
import { openDpapi } from "../../ffi/windows/dpapi.ts";
import { scratch } from "../support/scratch.ts";

Deno.test("DPAPI keeps the key, and a file that it refuses leads to no new key", async () => {
  await using box = scratch();
  const folder = keyFolder(box.root);
  const open = () => new Keys(box.home, box.root, { store: openDpapi(folder) });
  const key = open().create();
  assert.equal(open().place(), "keyring");
  assert.deepEqual(open().own(), key);
  const paths = Array.from(Deno.readDirSync(folder), ({ name }) => `${folder}/${name}`);
  for (const path of paths) assert.ok(!Buffer.from(Deno.readFileSync(path)).includes(key.toHex()), path);

  const sealed = paths.find((path) => path.endsWith(".dpapi"));
  Deno.writeFileSync(sealed, Deno.readFileSync(sealed).map((byte, at) => at > 100 ? byte ^ 1 : byte));
  assert.throws(() => open().own(), { reason: "refused" });
  assert.throws(() => open().create(), { reason: "refused" });
  open().restore(key);
  assert.equal(open().place(), "keyring");
  assert.deepEqual(open().own(), key);
});
