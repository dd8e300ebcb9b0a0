import assert from "node:assert/strict";
import { fn, library } from "../../ffi/windows/native/abi.ts";
import { openCamera } from "../../ffi/windows/camera.ts";
import { createWindow, pump, raise } from "../../ffi/windows/native/own_window.ts";
import { addControl } from "../../ffi/windows/shell/test_window.ts";
import { keyOf, rectOf } from "../../ffi/windows/native/window.ts";

const SS_BLACKRECT = 4;
const WM_PRINTCLIENT = 0x318;
const BLACKNESS = 0x42;
const gdi = library("gdi32.dll", { PatBlt: fn("i32", "usize", "i32", "i32", "i32", "i32", "u32") });
const SIZE = { width: 300, height: 200 };

// Wine's PrintWindow cannot draw a window of another process, so both windows are this one's.
Deno.test("a picture has the window's own pixels, top row first, and none of a window that covers it", () => {
  using scope = new DisposableStack();
  function handle(message, context) {
    if (message === WM_PRINTCLIENT) gdi().PatBlt(context, 0, 0, SIZE.width, 50, BLACKNESS);
  }
  const window = createWindow(scope, { title: "pictured", size: SIZE, handle });
  const cover = createWindow(scope, { title: "cover", size: { width: 700, height: 500 } });
  addControl(cover, "Static", "", SS_BLACKRECT, rectOf(cover, "GetClientRect"));
  for (const each of [window, cover]) raise(each);
  pump(0);
  const key = keyOf(window);
  const { width, height, bgra } = openCamera().shoot(key);
  const isWhite = (x, y) => bgra.subarray((y * width + x) * 4).subarray(0, 3).every((level) => level === 255);
  assert.deepEqual([width, height, isWhite(150, 40), isWhite(150, 120)], [SIZE.width, SIZE.height, false, true]);
  scope.dispose();
  assert.equal(openCamera().shoot(key), null);
});
