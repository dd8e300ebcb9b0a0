import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { fn, fromWide, library, memory, wide, wideAt, wideBuffer } from "../../ffi/windows/native/abi.ts";
import { create, enterApartment } from "../../ffi/windows/native/com.ts";
import { commandLine } from "../../ffi/windows/shell/command_line.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { protectFolder } from "../../ffi/windows/folder.ts";
import { CLASSES, declare, IPersistFile, IShellLinkW } from "../../ffi/windows/native/interfaces.ts";
import { platform } from "../../ffi/windows/mod.ts";
import { userSid } from "../../ffi/windows/native/process.ts";

const shell = library("shell32.dll", { CommandLineToArgvW: fn("usize", "buffer", "buffer") });
const security = library("advapi32.dll", {
  GetFileSecurityW: fn("i32", "buffer", "u32", "buffer", "u32", "buffer"),
  ConvertSecurityDescriptorToStringSecurityDescriptorW: fn("i32", "buffer", "u32", "u32", "buffer", "buffer"),
});
/** Where a shortcut's file says how its window is shown. Wine writes that but does not read it back. */
const SHOW_COMMAND_OFFSET = 60;
const APPROVALS = String.raw`HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\StartupApproved\StartupFolder`;

/** The arguments that Windows makes of what follows a program's name. */
function split(line) {
  const count = new Int32Array(1);
  const argv = shell().CommandLineToArgvW(wide(`program ${line}`), count);
  return [...new BigUint64Array(memory(argv, count[0] * 8).buffer)].slice(1).map(wideAt);
}

function readShortcut(path) {
  using scope = new DisposableStack();
  enterApartment(scope, C.COINIT_APARTMENTTHREADED);
  const getters = { GetPath: [3, "buffer", "i32", "usize", "u32"], GetArguments: [10, "buffer", "i32"] };
  const link = create(scope, CLASSES.CLSID_ShellLink, declare(IShellLinkW.iid, getters));
  link.as(declare(IPersistFile.iid, { Load: [5, "buffer", "u32"] })).call("Load", wide(path), 0);
  const [program, args] = [wideBuffer(2000), wideBuffer(2000)];
  link.call("GetPath", program, 2000, 0n, 0);
  link.call("GetArguments", args, 2000);
  return { argv: [fromWide(program), ...split(fromWide(args))], show: Deno.readFileSync(path)[SHOW_COMMAND_OFFSET] };
}

Deno.test("Windows splits a command line back into its arguments", async () => {
  const argument = fc.string({ unit: fc.constantFrom("\\", '"', " ", "a", "é", "\t", "%") });
  await fc.assert(fc.property(fc.array(argument), (args) => assert.deepEqual(split(commandLine(args)), args)), {
    seed: 1,
    numRuns: 500,
  });
});

Deno.test("autostart is a minimised shortcut, which Task Manager can switch off", async () => {
  const argv = [Deno.execPath(), "run", `C:\\A folder\\${"long".repeat(70)}\\cli.js`, "start"];
  assert.equal(await platform.autostartEnabled(), false);
  await platform.setAutostart(argv);
  const path = join(Deno.env.get("APPDATA"), "Microsoft/Windows/Start Menu/Programs/Startup/daybook.lnk");
  assert.deepEqual([await platform.autostartEnabled(), readShortcut(path)], [true, {
    argv,
    show: C.SW_SHOWMINNOACTIVE,
  }]);
  const args = ["add", APPROVALS, "/v", "daybook.lnk", "/t", "REG_BINARY", "/d", "030000000000000000000000", "/f"];
  await new Deno.Command("reg.exe", { args }).output();
  assert.equal(await platform.autostartEnabled(), false);
  await platform.setAutostart(argv);
  assert.equal(await platform.autostartEnabled(), true);
  await platform.setAutostart(null);
  await platform.setAutostart(null);
  assert.equal(await platform.autostartEnabled(), false);
});

Deno.test("a protected folder admits its owner and no other user", () => {
  // Wine always adds what the parent allows, so the parent is the private scratch folder.
  const folder = join(Deno.env.get("DAYBOOK_HOME"), "..", crypto.randomUUID());
  Deno.mkdirSync(folder);
  function admitted() {
    const [descriptor, text] = [new Uint8Array(1024), new BigUint64Array(1)];
    security().GetFileSecurityW(wide(folder), C.DACL_SECURITY_INFORMATION, descriptor, 1024, new Uint32Array(1));
    security().ConvertSecurityDescriptorToStringSecurityDescriptorW(
      descriptor,
      1,
      C.DACL_SECURITY_INFORMATION,
      text,
      null,
    );
    // Wine keeps the list as a file mode, and always adds the system's own account to what it makes of that.
    return wideAt(text[0]).match(/[\w-]+(?=\))/g).filter((sid) => sid !== "SY");
  }
  assert.ok(admitted().includes("WD"));
  protectFolder(folder);
  assert.deepEqual(admitted(), [userSid()]);
  assert.throws(() => protectFolder(join(folder, "missing")), /cannot be made private/);
});

Deno.test("with neither WebView2 nor Edge, the web view throws and doctor says what to install", async () => {
  await assert.rejects((await platform.openWebView()).run({ url: "http://127.0.0.1/" }), /Neither/);
  const checks = await platform.diagnose({ thorough: true });
  assert.match(checks.find(({ name }) => name === "web view").remedy, /Install the WebView2 runtime/);
  assert.deepEqual(checks.filter(({ ok, name }) => !ok && name !== "web view" && name !== "tray"), []);
});
