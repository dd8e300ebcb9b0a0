import assert from "node:assert/strict";
import { Cf } from "../../ffi/macos/native/core_foundation.ts";
import { Objc } from "../../ffi/macos/native/objc.ts";
import { LIBRARIES } from "../../ffi/macos/native/symbols.ts";
import { fakeMac } from "./fake/mac.ts";

const MISTAKES = {
  "a leak": (cf) => cf.c.CFRetain(cf.string("x")),
  "a second release": (cf) => cf.c.CFRelease(cf.string("x")),
  "a use after release": (cf) => cf.text(cf.scope(() => cf.string("x"))),
  "a value of the wrong type": (cf) => cf.c.CFArrayGetCount(cf.string("x")),
  "a reference that passed through a number": (cf) => cf.text(BigInt(Number(cf.string("x")))),
  "a selector that the receiver lacks": (cf, objc) => objc.send(cf.string("x"), "-[NSWindow center]"),
  "a message with the wrong prototype": (_cf, objc, { system }) => {
    const { objc_getClass, send } = system.open(LIBRARIES.libobjc.path, {
      ...LIBRARIES.libobjc.symbols,
      send: { name: "objc_msgSend", parameters: ["u64", "u64", "f32"], result: "u64" },
    });
    send(objc_getClass(new TextEncoder().encode("NSDate\0")), objc.selector("dateWithTimeIntervalSinceNow:"), 1);
  },
};

Deno.test("the fake Mac fails a test on each kind of mistake, even one that was caught", () => {
  for (const [name, mistake] of Object.entries(MISTAKES)) {
    const mac = fakeMac();
    const cf = new Cf(mac.system);
    try {
      cf.scope(() => mistake(cf, new Objc(mac.system), mac));
    } catch (error) {
      assert.match(error.message, /^fake Mac/, name);
    }
    assert.throws(mac[Symbol.dispose], assert.AssertionError, name);
  }
});
