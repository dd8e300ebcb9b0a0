import assert from "node:assert/strict";
import { openKeys } from "../../core/keys/mod.ts";
import { scratch } from "../support/scratch.ts";
import { environment, fakeMac } from "./fake/mac.ts";

Deno.test("the key is kept in the keychain, is on no command line, and waits out a lock without a prompt", async () => {
  await using box = scratch();
  using _env = environment({ HOME: box.root, USERPROFILE: box.root });
  using mac = fakeMac();
  Deno.mkdirSync(`${box.root}/Library/Keychains`, { recursive: true });
  const open = () => openKeys(box.home, mac.platform);
  const key = (await open()).create();
  assert.equal((await open()).place(), "keyring");
  assert.deepEqual([...mac.passwords.values()], [`daybook-key-${key.toHex()}`]);
  assert.ok(!mac.ran.join().includes(key.toHex()));

  const keys = await open();
  for (const reason of ["locked", "slow", "absent"]) {
    mac.keychain = reason;
    assert.throws(() => keys.own(), { reason });
    assert.throws(() => keys.create(), { reason });
  }
  assert.deepEqual(mac.prompts, []);
  mac.keychain = "open";
  assert.deepEqual(keys.own(), key);
  mac.passwords.clear();
  await assert.rejects(async () => (await open()).own(), { reason: "missing" });
});

Deno.test("a HOME without keychains gets a key file, and the user's keychain is not asked", async () => {
  await using box = scratch();
  using _env = environment({ HOME: box.root, USERPROFILE: box.root });
  using mac = fakeMac();
  const keys = await openKeys(box.home, mac.platform);
  keys.create();
  assert.equal(keys.place(), "file");
  assert.deepEqual([...mac.ran, ...mac.called], []);
});
