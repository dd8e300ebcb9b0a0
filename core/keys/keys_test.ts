import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { scratch } from "../../tests/support/scratch.ts";
import { KeyStoreError } from "../ports/key_store.ts";
import { scrub } from "../privacy/scrub/mod.ts";
import { Keys } from "./keys.ts";
import { fixedKeys } from "./mod.ts";
import { formatRecoveryKey, keyId, parseRecoveryKey, randomKey } from "./recovery_key.ts";
import { keyFolder } from "./vault.ts";

const is = (key) => (tried) => tried.toHex() === key.toHex();
const anyKey = fc.uint8Array({ minLength: 32, maxLength: 32 });

/** A user with a keyring that has `fault`. `open()` is a new process of theirs. */
function user(fault = undefined) {
  const box = scratch();
  const keyring = { name: "the keyring", fault, secrets: new Map(), prompts: 0 };
  const reach = () => {
    if (keyring.fault) throw new KeyStoreError(keyring.fault);
    return keyring.secrets;
  };
  keyring.isRunning = () => keyring.fault !== "absent";
  keyring.read = (id) => reach().get(id);
  keyring.write = (id, secret) => keyring.forgetful || reach().set(id, secret);
  keyring.askToUnlock = () => keyring.prompts++;
  const open = (home = box.home, promptMs = undefined) => new Keys(home, box.root, { store: keyring, promptMs });
  return { ...box, keyring, open, fileOf: (key) => join(keyFolder(box.root), `${keyId(key)}.key`) };
}

Deno.test("a keyring that is locked, slow or gone leads to no new key, and is tried again", async () => {
  await using box = user();
  const key = box.open().create();
  const keys = box.open(box.home, 0);
  for (const reason of ["locked", "slow", "absent", "refused", "locked"]) {
    box.keyring.fault = reason;
    for (const use of [() => keys.create(), () => keys.own(), () => keys.unlock(is(key))]) {
      assert.throws(use, { reason });
    }
    assert.equal(keys.place(), "keyring");
  }
  assert.equal(box.keyring.prompts, 1);
  box.keyring.fault = undefined;
  assert.deepEqual(keys.unlock(is(key)), key);
  assert.equal(box.keyring.secrets.size, 1);
});

Deno.test("the first key waits for a locked keyring, and goes to a file if the keyring does not keep it", async () => {
  await using box = user("locked");
  assert.throws(() => box.open().create(), { reason: "locked" });
  Object.assign(box.keyring, { fault: undefined, forgetful: true });
  const key = box.open().create();
  box.open().moveToKeyring();
  assert.equal(box.open().place(), "file");
  assert.deepEqual(box.open().own(), key);
});

Deno.test("a key file is the owner's alone, and moves into a keyring that appears and is open", async () => {
  await using box = user("absent");
  const keys = box.open();
  const key = keys.create();
  if (Deno.build.os !== "windows") assert.equal(Deno.statSync(box.fileOf(key)).mode & 0o777, 0o600);
  for (const [fault, place] of [["absent", "file"], ["locked", "file"], [undefined, "keyring"]]) {
    box.keyring.fault = fault;
    keys.moveToKeyring();
    assert.equal(keys.place(), place);
    assert.deepEqual(box.open().unlock(is(key)), key);
  }
  assert.throws(() => Deno.statSync(box.fileOf(key)), Deno.errors.NotFound);
});

Deno.test("a key file that is altered or lost is told apart, and the recovery key puts it right", async () => {
  await using box = user("absent");
  const key = box.open().create();
  for (const text of [formatRecoveryKey(randomKey()), ""]) {
    Deno.writeTextFileSync(box.fileOf(key), text);
    assert.throws(() => box.open().unlock(is(key)), { reason: "wrong" });
    assert.throws(() => box.open().own(), { reason: "wrong" });
  }
  Deno.removeSync(box.fileOf(key));
  assert.throws(() => box.open().unlock(is(key)), { reason: "missing" });
  box.open().restore(key);
  assert.deepEqual(box.open().unlock(is(key)), key);
  assert.equal(box.open().isSaved(), true);
});

Deno.test("each folder has its own key, and a history or backup is opened by any key of the user's", async () => {
  await using box = user();
  const first = box.open().create();
  const elsewhere = join(box.root, "elsewhere");
  const second = box.open(elsewhere).create();
  assert.notDeepEqual(second, first);
  assert.deepEqual(box.open(elsewhere).find(is(first)), first);
  assert.equal(box.open(elsewhere).find(is(randomKey())), undefined);
  assert.deepEqual(box.open(elsewhere).own(), second);
  Deno.writeTextFileSync(join(elsewhere, "key.json"), "{");
  assert.deepEqual(box.open(elsewhere).unlock(is(first)), first);
  assert.deepEqual(box.open(elsewhere).own(), first);
});

Deno.test("a recovery key is read however it was copied, and one that is cut short is not", () => {
  const check = fc.property(anyKey, fc.integer({ min: 1, max: 75 }), (key, at) => {
    const text = formatRecoveryKey(key);
    const broken = `\ufeff ${text.slice(0, at)}\r\n${text.slice(at)}\r\n`;
    for (const copy of [broken, text.toUpperCase(), key.toHex(), JSON.stringify({ key: text })]) {
      assert.deepEqual(parseRecoveryKey(copy), key);
    }
    assert.equal(parseRecoveryKey(text.slice(0, at)), undefined);
  });
  fc.assert(check, { seed: 1 });
});

Deno.test("the scrubber removes a recovery key wherever it stands", () => {
  for (let round = 0; round < 200; round++) {
    const key = new Uint8Array(32).map((_, at) => Math.sin(round * 32 + at + 1) * 1e6);
    const text = formatRecoveryKey(key);
    const wrapped = text.replace(new RegExp(`.{${12 + round % 64}}`, "g"), "$&\n");
    for (const screen of [text.toUpperCase(), `my notes: ${text}.`, `{"key": "${text}"}`, `${wrapped}\n$ `]) {
      assert.doesNotMatch(scrub(screen), /\d|[a-f]{5}/i);
    }
  }
});

Deno.test("a fixed key is tried on the history, which is what opens it", () => {
  const key = randomKey();
  assert.deepEqual(fixedKeys(key).unlock(is(key)), key);
  assert.throws(() => fixedKeys(key).unlock(is(randomKey())), { reason: "wrong" });
});
