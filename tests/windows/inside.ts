/** For the tests that run inside Wine, which are named `*_inside.ts`. */

import { installPath } from "../../core/base/install.ts";
import { fn, library } from "../../ffi/windows/native/abi.ts";
import { openObserver } from "../../ffi/windows/accessibility/observer.ts";
import { childrenOf, titleOf } from "../../ffi/windows/native/window.ts";
import { until } from "../support/scratch.ts";

const INPUT_BYTES = 40;
const [KEYBOARD, EXTENDED, KEY_UP, UNICODE] = [1, 1, 2, 4];
const input = library("user32.dll", { SendInput: fn("u32", "u32", "buffer", "i32") });

export const KEYS = { shift: 0x10, control: 0x11, end: 0x23, home: 0x24, h: 0x48, windows: 0x5b };

function send(key, unit, flags) {
  const event = new DataView(new ArrayBuffer(INPUT_BYTES));
  event.setUint32(0, KEYBOARD, true);
  event.setUint16(8, key, true);
  event.setUint16(10, unit, true);
  event.setUint32(12, flags, true);
  input().SendInput(1, event, INPUT_BYTES);
}

export function type(text) {
  for (const unit of text) for (const flags of [UNICODE, UNICODE | KEY_UP]) send(0, unit.charCodeAt(0), flags);
}

/** Holds these keys down together. */
export function press(...keys) {
  for (const key of keys) send(key, 0, [KEYS.end, KEYS.home].includes(key) ? EXTENDED : 0);
  for (const key of keys.toReversed()) send(key, 0, KEY_UP);
}

/** Starts a program, and waits for its window, whose title has `title` in it. Use it with `await using`. */
export async function open(title, program, ...args) {
  const child = new Deno.Command(program, { args, stdin: "null" }).spawn();
  let ended = false;
  const status = child.status.then(() => ended = true);
  const window = await until(title, () => childrenOf(0n).find((each) => titleOf(each).includes(title)));
  return { window, [Symbol.asyncDispose]: () => (ended || child.kill(), status) };
}

/** The argv that runs a script in this folder. */
export function scriptArgv(name, ...args) {
  const options = ["-A", "--quiet", "--config", installPath("deno.json")];
  return [Deno.execPath(), "run", ...options, installPath(`tests/windows/${name}`), ...args];
}

/** Like `open`, for a script in this folder. */
export const openScript = (title, ...script) => open(title, ...scriptArgv(...script));

/** The observer. Use it with `using`. `inFront(title)` waits for such a window and gives its key. */
export function observe() {
  const observer = openObserver();
  const inFront = (title) =>
    until(`${title} in front`, () => observer.front()?.title.includes(title) && observer.front().key);
  return { ...observer, inFront, [Symbol.dispose]: observer.close };
}
