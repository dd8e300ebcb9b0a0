import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fromWide, wide, wideAt } from "../../ffi/windows/native/abi.ts";
import { Com } from "../../ffi/windows/native/com.ts";
import * as C from "../../ffi/windows/native/constants.ts";
import { openWebView } from "../../ffi/windows/shell/webview.ts";
import * as W from "../../ffi/windows/shell/webview2_interfaces.ts";
import { scratch } from "../support/scratch.ts";
import { putInt, putPointer } from "./fake_com.ts";
import { fakeSystem } from "./fake_windows.ts";

const E_FAIL = 0x80004005 | 0;
const ERROR_FILE_NOT_FOUND = 2;
const OPTIONS = { url: "http://127.0.0.1:1/?token=secret", title: "viewer", width: 800, height: 600, poll() {} };

/** A machine with a WebView2 runtime that completes with `result`, and an Edge that notes how it was run. */
function machine(root, { result = 0, edge = false } = {}) {
  const seen = {};
  const registry = { EBWebView: root, "": edge && join(root, "msedge") };
  for (const processor of ["x64", "arm64"]) {
    Deno.mkdirSync(join(root, "EBWebView", processor), { recursive: true });
    Deno.writeTextFileSync(join(root, "EBWebView", processor, "EmbeddedBrowserWebView.dll"), "");
  }
  const script = `for a; do echo "$a"; case $a in --app=*) cat "\${a#--app=file://}" > ${root}/page;; esac; done`;
  Deno.writeTextFileSync(join(root, "msedge"), `#!/bin/sh\n${script} > ${root}/arguments\n`, { mode: 0o700 });

  /** Calls a handler as the runtime does: through its own interface, with an object that is only lent. */
  function complete(handler, type, code, object) {
    using scope = new DisposableStack();
    Com.borrow(scope, type, handler).as(type).call("Invoke", code, code ? 0n : object);
    system.heap.release(object);
  }

  const note = (name) => (value = true) => void (seen[name] = value);
  const view = { Navigate: (url) => void (seen.url = wideAt(url)), get_BrowserProcessId: (out) => putInt(out, 0) };
  const controller = {
    put_IsVisible: note("visible"),
    put_Bounds: (rect) => void (seen.bounds = [...new Int32Array(rect.slice().buffer)]),
    Close: note("closed"),
    get_CoreWebView2: (out) => putPointer(out, system.heap.make(W.ICoreWebView2, view)),
  };
  const environment = {
    CreateCoreWebView2ControllerOptions: (out) =>
      putPointer(
        out,
        system.heap.make(W.ICoreWebView2ControllerOptions, { put_IsInPrivateModeEnabled: note("inPrivate") }),
      ),
    CreateCoreWebView2ControllerWithOptions: (_window, _options, handler) =>
      complete(handler, W.ControllerCompleted, result, system.heap.make(W.ICoreWebView2Controller, controller)),
  };
  const system = fakeSystem({
    RegGetValueW(_root, _key, name, _flags, _type, data) {
      const value = registry[fromWide(name)];
      return value ? void data.set(wide(value)) : ERROR_FILE_NOT_FOUND;
    },
    ConvertStringSecurityDescriptorToSecurityDescriptorW: () => 1,
    LocalFree: (address) => void system.memory.blocks.delete(address),
    SetForegroundWindow: () => void (seen.raised = (seen.raised ?? 0) + 1),
    CreateWebViewEnvironmentWithOptionsInternal(_check, _kind, profile, _options, handler) {
      seen.profile = fromWide(profile);
      Deno.writeTextFileSync(join(seen.profile, "Local State"), "");
      complete(handler, W.EnvironmentCompleted, 0, system.heap.make(W.ICoreWebView2Environment10, environment));
    },
  });
  return { ...system, seen };
}

Deno.test("WebView2 shows the page InPrivate, is raised and closed when asked, and leaves no profile", async () => {
  await using box = scratch();
  using system = machine(box.root);
  const asks = ["raise", "close"];
  await openWebView().run({ ...OPTIONS, poll: () => asks.shift() });
  const { profile, ...seen } = system.seen;
  assert.deepEqual(seen, {
    inPrivate: 1,
    url: OPTIONS.url,
    bounds: [0, 0, 800, 600],
    visible: 1,
    raised: 2,
    closed: true,
  });
  assert.ok(!existsSync(profile));
});

Deno.test("closing the window ends the viewer", async () => {
  await using box = scratch();
  using system = machine(box.root);
  await openWebView().run({ ...OPTIONS, poll: () => system.user.broadcast(C.WM_CLOSE) });
  assert.equal(system.seen.closed, true);
});

Deno.test("a runtime that fails is an error, so that core opens the browser", async () => {
  await using box = scratch();
  using system = machine(box.root, { result: E_FAIL });
  await assert.rejects(openWebView().run(OPTIONS), /Starting WebView2 failed with 0x80004005/);
  assert.ok(!existsSync(system.seen.profile));
});

Deno.test("Edge stands in with a throw-away profile, and the secret is not on its command line", async () => {
  await using box = scratch();
  using _system = machine(box.root, { result: E_FAIL, edge: true });
  await openWebView().run(OPTIONS);
  const args = Deno.readTextFileSync(join(box.root, "arguments"));
  assert.ok(args.includes("--inprivate\n") && !args.includes("secret"), args);
  assert.ok(Deno.readTextFileSync(join(box.root, "page")).includes(OPTIONS.url));
  assert.ok(!existsSync(/^--user-data-dir=(.+)/m.exec(args)[1]));
});
