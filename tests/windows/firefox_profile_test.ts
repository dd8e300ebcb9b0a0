import assert from "node:assert/strict";
import { join } from "node:path";
import { ReadError } from "../../core/ports/observer.ts";
import { NEVER_REMEMBERS } from "../../core/privacy/windows/private_windows.ts";
import { addressOf, wide, wideAt } from "../../ffi/windows/native/abi.ts";
import { environment } from "../macos/fake/mac.ts";
import { scratch } from "../support/scratch.ts";
import { bytesOf } from "./fake_libraries.ts";
import { fakeWindows } from "./fake_windows.ts";
import { page } from "./tree.ts";

const PID = 700;

function profile(folder, neverRemembers) {
  Deno.mkdirSync(folder, { recursive: true });
  Deno.writeTextFileSync(join(folder, "prefs.js"), `user_pref("${NEVER_REMEMBERS}", ${neverRemembers});\r\n`);
  return folder;
}

/** Whether a Firefox that holds the lock of the profile `held` is marked. Another process holds every other lock. */
function isMarked({ held, commandLine = "firefox.exe", status = 0 }) {
  let sessions = 0;
  let file;
  using windows = fakeWindows({
    NtQueryInformationProcess(_process, _class, out) {
      bytesOf(out).writeBigUInt64LE(addressOf(out) + 16n, 8);
      out.set(wide(commandLine), 16);
    },
    RmStartSession: () => void sessions++,
    RmEndSession: () => void sessions--,
    RmRegisterResources: (_session, _count, names) => void (file = wideAt(names[0])),
    RmGetList(_session, _needed, count, list) {
      count[0] = 1;
      bytesOf(list).writeUInt32LE(held && file === join(held, "parent.lock") ? PID : PID + 1);
      return status;
    },
  });
  windows.open([page("https://a.example/", "A")], { className: "MozillaWindowClass", pid: PID });
  try {
    return windows.observer.page(windows.key(), { marks: true }).marks.includes(NEVER_REMEMBERS);
  } finally {
    assert.equal(sessions, 0);
  }
}

Deno.test("Firefox is marked as never remembering by the profile that its process uses, wherever that is", async () => {
  await using box = scratch();
  using _env = environment({ APPDATA: join(box.root, "Roaming"), LOCALAPPDATA: join(box.root, "Local") });
  assert.equal(isMarked({}), false);

  const root = join(box.root, "Roaming/Mozilla/Firefox");
  const ordinary = profile(join(root, "Profiles/a.default"), false);
  const elsewhere = profile(join(box.root, "Other drive/work"), true);
  Deno.writeTextFileSync(join(root, "profiles.ini"), `[Profile0]\r\nIsRelative=0\r\nPath=${elsewhere}\r\n`);
  const store = "Local/Packages/Mozilla.Firefox_n80bbvh6b1yt2/LocalCache/Roaming/Mozilla/Firefox/Profiles/c";
  for (const held of [elsewhere, profile(join(root, "Profiles/b"), true), profile(join(box.root, store), true)]) {
    assert.equal(isMarked({ held }), true, held);
  }
  assert.equal(isMarked({ held: ordinary }), false);

  const portable = profile(join(box.root, "USB stick/profile"), true);
  assert.equal(isMarked({ commandLine: `"E:\\firefox.exe" -profile "${portable}" -no-remote` }), true);
  assert.throws(() => isMarked({ held: ordinary, status: 5 }), ReadError);
});
