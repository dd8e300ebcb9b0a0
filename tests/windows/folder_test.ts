import assert from "node:assert/strict";
import { fromWide, wideAt } from "../../ffi/windows/native/abi.ts";
import { protectFolder } from "../../ffi/windows/folder.ts";
import { fakeSystem } from "./fake_windows.ts";

Deno.test("a folder's access list is set only while it differs, since that visits every file", () => {
  let [stored, times] = ["D:AI(A;OICIID;FA;;;WD)", 0];
  const give = (out, text) => (out[0] = system.memory.string(text), 1);
  using system = fakeSystem({
    ConvertStringSecurityDescriptorToSecurityDescriptorW: (text, _revision, out) => give(out, fromWide(text)),
    ConvertSecurityDescriptorToStringSecurityDescriptorW: (from, _revision, _what, out) => give(out, wideAt(from)),
    GetSecurityDescriptorDacl: (descriptor, _present, list) => (list[0] = descriptor, 1),
    GetNamedSecurityInfoW: (...args) => void give(args.at(-1), stored),
    SetNamedSecurityInfoW: (...args) => void ([stored, times] = [wideAt(args.at(-2)).replace("P(", "PAI("), times + 1]),
  });
  protectFolder("C:\\data");
  protectFolder("C:\\data");
  assert.deepEqual([stored, times], ["D:PAI(A;OICI;FA;;;S-1-16-8192)", 1]);
  stored += "(A;OICI;FR;;;WD)";
  protectFolder("C:\\data");
  assert.equal(times, 2);
});
