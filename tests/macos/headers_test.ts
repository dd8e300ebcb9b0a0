import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as constants from "../../ffi/macos/native/constants.ts";
import { METHODS } from "../../ffi/macos/native/methods.ts";
import { CALLBACKS, LIBRARIES } from "../../ffi/macos/native/symbols.ts";
import { callbackNamed, constantNamed, definesString, functionNamed, methodNamed, variableNamed } from "./headers.ts";

const words = (text) => text.trim().split(/\s+/).sort();
/** In a register, every kind of pointer is a 64-bit word. */
const carried = (type) => type.struct?.join() ?? (["pointer", "buffer", "function"].includes(type) ? "u64" : type);
const shape = ({ result, parameters }) => [result, ...parameters].map(carried);

/** Compares what `find` knows, and returns the names that it does not. */
function compare(declared, find, check) {
  return Object.entries(declared).filter(([name, ours]) => {
    const theirs = find(name, ours);
    if (theirs !== undefined) check(ours, theirs, name);
    return theirs === undefined;
  }).map(([name]) => name).sort();
}

const samePrototype = (ours, theirs, name) => assert.deepEqual(shape(ours), shape(theirs), name);
const symbols = Object.values(LIBRARIES).flatMap(({ symbols }) => Object.entries(symbols));

Deno.test("C functions have the prototypes of Apple's headers", () => {
  const functions = Object.fromEntries(symbols.filter(([, { type }]) => !type));
  const notTranslated = words(`
    ${Object.keys({ ...LIBRARIES.libSystem.symbols, ...LIBRARIES.spawn.symbols }).join(" ")}
    objc_autoreleasePoolPush objc_autoreleasePoolPop AXIsProcessTrustedWithOptions _AXUIElementGetWindow
    AXTextMarkerRangeGetTypeID AXTextMarkerRangeCreateWithBytes AXTextMarkerRangeCopyStartMarker
    AXTextMarkerRangeCopyEndMarker CGPreflightScreenCaptureAccess CGRequestScreenCaptureAccess SecKeychainGetStatus
    ${Object.keys(LIBRARIES.IOKit.symbols).join(" ")}
  `);
  assert.deepEqual(compare(functions, functionNamed, samePrototype), notTranslated);
});

Deno.test("callbacks have the prototypes of Apple's headers", () => {
  assert.deepEqual(compare(CALLBACKS, callbackNamed, samePrototype), words("IOServiceInterestCallback action"));
});

Deno.test("a variable is read if it holds an object, and passed by address if it is a struct", () => {
  const variables = Object.fromEntries(symbols.filter(([, { type }]) => type));
  const check = ({ type }, theirs, name) => assert.equal(type, { pointer: "u64", struct: "pointer" }[theirs], name);
  assert.deepEqual(compare(variables, variableNamed, check), ["kAXTrustedCheckOptionPrompt"]);
});

Deno.test("each Objective-C method belongs to its class and has its prototype", () => {
  const find = (name) => methodNamed(.../^(.)\[(\w+) (.+)]$/.exec(name).slice(1));
  const check = (ours, theirs, name) => samePrototype({ ...ours, parameters: ours.parameters.slice(2) }, theirs, name);
  const sinceMacOs1011 = [
    "+[WKWebsiteDataStore nonPersistentDataStore]",
    "-[WKWebViewConfiguration setWebsiteDataStore:]",
  ];
  assert.deepEqual(compare(METHODS, find, check), sinceMacOs1011);
});

Deno.test("constants have the values of Apple's headers", () => {
  // Core Graphics and AppKit number their event types alike.
  const aliases = {
    NSEventMaskAny: "NSAnyEventMask",
    kCGEventMouseMoved: "NSMouseMoved",
    kCGEventScrollWheel: "NSScrollWheel",
  };
  const find = (name) => constantNamed(aliases[name] ?? name.replace(/^NSWindowStyleMask(\w+)/, "NS$1WindowMask"));
  const check = (ours, theirs, name) => assert.equal(BigInt(ours), theirs, name);
  const notTranslated = words(
    "kIOMessageCanSystemSleep kIOMessageSystemWillSleep kIOMessageSystemHasPoweredOn kSecUnlockStateStatus",
  );
  assert.deepEqual(compare(constants, find, check), notTranslated);
});

Deno.test("attributes, roles and notifications are spelt as in Apple's headers", () => {
  const folder = fileURLToPath(new URL("../../ffi/macos/", import.meta.url));
  const source = globSync(`${folder}**/*.ts`).map((path) => Deno.readTextFileSync(path)).join();
  const used = new Set([...source.matchAll(/"(AX\w+|kCGSSession\w+)"/g)].map(([, name]) => name));
  const inLaterHeaders = `
    AXDOMClassList AXDOMIdentifier AXEditableAncestor AXLayoutComplete AXLiveRegionChanged AXLoadComplete
    AXSelectedTextMarkerRange AXStringForTextMarkerRange AXUIElementForTextMarker AXLayoutChanged AXLink`;
  const fromApps = "AXWebArea AXHeading AXListMarker AXManualAccessibility AXGenericElement";
  assert.deepEqual([...used].filter((name) => !definesString(name)).sort(), words(`${inLaterHeaders} ${fromApps}`));
});
