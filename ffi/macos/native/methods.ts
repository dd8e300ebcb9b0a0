/** The Objective-C methods used. arm64 passes variadic arguments differently, so each has its exact prototype. */

import { BOOL, RECT, REF } from "./symbols.ts";

const SIZE = { struct: ["f64", "f64"] } as const;
const SELECTOR = "u64";

function method<const R extends Deno.NativeResultType, const P extends Deno.NativeType[]>(
  result: R,
  ...parameters: P
): { name: "objc_msgSend"; parameters: [typeof REF, typeof SELECTOR, ...P]; result: R } {
  return { name: "objc_msgSend", parameters: [REF, SELECTOR, ...parameters], result };
}

/** None returns a struct, which would need `objc_msgSend_stret` on Intel. */
export const METHODS = {
  "+[NSObject alloc]": method(REF),
  "-[NSObject init]": method(REF),
  "+[NSDate dateWithTimeIntervalSinceNow:]": method(REF, "f64"),
  "+[NSURL URLWithString:]": method(REF, REF),
  "+[NSURL fileURLWithPath:]": method(REF, REF),
  "-[NSURL lastPathComponent]": method(REF),
  "+[NSURLRequest requestWithURL:]": method(REF, REF),
  "+[NSUserDefaults standardUserDefaults]": method(REF),
  "-[NSUserDefaults registerDefaults:]": method("void", REF),
  "+[NSProcessInfo processInfo]": method(REF),
  "-[NSProcessInfo beginActivityWithOptions:reason:]": method(REF, "u64", REF),
  "-[NSProcessInfo endActivity:]": method("void", REF),

  "+[NSRunningApplication runningApplicationWithProcessIdentifier:]": method(REF, "i32"),
  "+[NSRunningApplication runningApplicationsWithBundleIdentifier:]": method(REF, REF),
  "-[NSRunningApplication processIdentifier]": method("i32"),
  "-[NSRunningApplication bundleIdentifier]": method(REF),
  "-[NSRunningApplication localizedName]": method(REF),
  "-[NSRunningApplication executableURL]": method(REF),
  "-[NSRunningApplication activationPolicy]": method("i64"),
  "+[NSWorkspace sharedWorkspace]": method(REF),
  "-[NSWorkspace openURL:]": method(BOOL, REF),

  "+[NSApplication sharedApplication]": method(REF),
  "-[NSApplication setActivationPolicy:]": method(BOOL, "i64"),
  "-[NSApplication setDelegate:]": method("void", REF),
  "-[NSApplication finishLaunching]": method("void"),
  "-[NSApplication activateIgnoringOtherApps:]": method("void", BOOL),
  "-[NSApplication setMainMenu:]": method("void", REF),
  "-[NSApplication nextEventMatchingMask:untilDate:inMode:dequeue:]": method(REF, "u64", REF, REF, BOOL),
  "-[NSApplication sendEvent:]": method("void", REF),
  "-[NSApplication updateWindows]": method("void"),

  "+[NSStatusBar systemStatusBar]": method(REF),
  "-[NSStatusBar statusItemWithLength:]": method(REF, "f64"),
  "-[NSStatusBar removeStatusItem:]": method("void", REF),
  "-[NSStatusItem button]": method(REF),
  "-[NSStatusItem setMenu:]": method("void", REF),
  "-[NSButton setImage:]": method("void", REF),
  "-[NSView setToolTip:]": method("void", REF),
  "-[NSView window]": method(REF),
  "-[NSImage initWithContentsOfFile:]": method(REF, REF),
  "-[NSImage setSize:]": method("void", SIZE),
  "-[NSMenu initWithTitle:]": method(REF, REF),
  "-[NSMenu setAutoenablesItems:]": method("void", BOOL),
  "-[NSMenu addItem:]": method("void", REF),
  "+[NSMenuItem separatorItem]": method(REF),
  "-[NSMenuItem initWithTitle:action:keyEquivalent:]": method(REF, REF, SELECTOR, REF),
  "-[NSMenuItem setTarget:]": method("void", REF),
  "-[NSMenuItem setEnabled:]": method("void", BOOL),
  "-[NSMenuItem setSubmenu:]": method("void", REF),
  "-[NSMenuItem setRepresentedObject:]": method("void", REF),
  "-[NSMenuItem representedObject]": method(REF),

  "-[NSWindow initWithContentRect:styleMask:backing:defer:]": method(REF, RECT, "u64", "u64", BOOL),
  "-[NSWindow setReleasedWhenClosed:]": method("void", BOOL),
  "-[NSWindow setRestorable:]": method("void", BOOL),
  "-[NSWindow setTitle:]": method("void", REF),
  "-[NSWindow setContentView:]": method("void", REF),
  "-[NSWindow setDelegate:]": method("void", REF),
  "-[NSWindow deminiaturize:]": method("void", REF),
  "-[NSWindow center]": method("void"),
  "-[NSWindow makeKeyAndOrderFront:]": method("void", REF),
  "-[NSWindow makeFirstResponder:]": method(BOOL, REF),
  "-[NSWindow windowNumber]": method("i64"),
  "-[NSWindow occlusionState]": method("u64"),
  "-[NSWindow close]": method("void"),
  "-[NSView initWithFrame:]": method(REF, RECT),
  "-[NSText setString:]": method("void", REF),

  "+[WKWebsiteDataStore nonPersistentDataStore]": method(REF),
  "-[WKWebViewConfiguration setWebsiteDataStore:]": method("void", REF),
  "-[WKWebView initWithFrame:configuration:]": method(REF, RECT, REF),
  "-[WKWebView loadRequest:]": method(REF, REF),
} as const;
