/** The C functions and variables used, by library. */

import type { NativeSystem } from "./system.ts";

/** A Core Foundation or Objective-C object. It may be a tagged value that uses all 64 bits, so it is no pointer. */
export type Ref = bigint;
export const NIL: Ref = 0n;

export const REF = "u64";
/** `Boolean`, `BOOL` and `bool` are each one byte, on both processors. */
export const BOOL = "u8";
export const RECT = { struct: ["f64", "f64", "f64", "f64"] } as const;
const RANGE = { struct: ["i64", "i64"] } as const;
const HOT_KEY_ID = { struct: ["u32", "u32"] } as const;
const OBJECT_VARIABLE = { type: REF } as const;
const ADDRESS_OF_VARIABLE = { type: "pointer" } as const;

function fn<const R extends Deno.NativeResultType, const P extends Deno.NativeType[]>(
  result: R,
  ...parameters: P
): { parameters: P; result: R } {
  return { parameters, result };
}

/** Where a system framework is. Since macOS 11 it is in the shared cache, and no file. */
export function framework(name: string): string {
  return `/System/Library/Frameworks/${name}.framework/${name}`;
}

/** Each library's path and symbols. */
export const LIBRARIES = {
  libSystem: {
    path: "/usr/lib/libSystem.B.dylib",
    symbols: {
      pthread_main_np: fn("i32"),
      proc_pidinfo: fn("i32", "i32", "i32", "u64", "buffer", "i32"),
      proc_pidfdinfo: fn("i32", "i32", "i32", "i32", "buffer", "i32"),
    },
  },
  spawn: {
    path: "/usr/lib/libSystem.B.dylib",
    symbols: {
      posix_spawnattr_init: fn("i32", "buffer"),
      posix_spawnattr_setflags: fn("i32", "buffer", "i16"),
      posix_spawnattr_destroy: fn("i32", "buffer"),
      posix_spawn: fn("i32", "buffer", "buffer", "buffer", "buffer", "buffer", "buffer"),
      // In no header. Chromium, Firefox and LLDB start their helpers with it.
      responsibility_spawnattrs_setdisclaim: fn("i32", "buffer", "i32"),
    },
  },
  libobjc: {
    path: "/usr/lib/libobjc.A.dylib",
    symbols: {
      objc_getClass: fn(REF, "buffer"),
      sel_registerName: fn(REF, "buffer"),
      objc_allocateClassPair: fn(REF, REF, "buffer", "u64"),
      class_addMethod: fn(BOOL, REF, REF, "function", "buffer"),
      objc_registerClassPair: fn("void", REF),
      objc_autoreleasePoolPush: fn(REF),
      objc_autoreleasePoolPop: fn("void", REF),
    },
  },
  CoreFoundation: {
    path: framework("CoreFoundation"),
    symbols: {
      CFRetain: fn(REF, REF),
      CFRelease: fn("void", REF),
      CFEqual: fn(BOOL, REF, REF),
      CFHash: fn("u64", REF),
      CFGetTypeID: fn("u64", REF),
      CFStringGetTypeID: fn("u64"),
      CFStringCreateWithCharacters: fn(REF, REF, "buffer", "i64"),
      CFStringGetLength: fn("i64", REF),
      CFStringGetCharacters: fn("void", REF, RANGE, "buffer"),
      CFAttributedStringGetTypeID: fn("u64"),
      CFAttributedStringGetString: fn(REF, REF),
      CFURLGetTypeID: fn("u64"),
      CFURLGetString: fn(REF, REF),
      CFNumberGetTypeID: fn("u64"),
      CFNumberGetValue: fn(BOOL, REF, "i64", "buffer"),
      CFBooleanGetTypeID: fn("u64"),
      CFBooleanGetValue: fn(BOOL, REF),
      CFArrayGetTypeID: fn("u64"),
      CFArrayCreate: fn(REF, REF, "buffer", "i64", "pointer"),
      CFArrayGetCount: fn("i64", REF),
      CFArrayGetValueAtIndex: fn(REF, REF, "i64"),
      CFDictionaryCreate: fn(REF, REF, "buffer", "buffer", "i64", "pointer", "pointer"),
      CFDictionaryGetValue: fn(REF, REF, REF),
      CFDataCreate: fn(REF, REF, "buffer", "i64"),
      CFRunLoopGetCurrent: fn(REF),
      CFRunLoopAddSource: fn("void", REF, REF, REF),
      CFRunLoopRemoveSource: fn("void", REF, REF, REF),
      CFRunLoopRunInMode: fn("i32", REF, "f64", BOOL),
      kCFBooleanTrue: OBJECT_VARIABLE,
      kCFRunLoopDefaultMode: OBJECT_VARIABLE,
      kCFTypeArrayCallBacks: ADDRESS_OF_VARIABLE,
      kCFTypeDictionaryKeyCallBacks: ADDRESS_OF_VARIABLE,
      kCFTypeDictionaryValueCallBacks: ADDRESS_OF_VARIABLE,
    },
  },
  ApplicationServices: {
    path: framework("ApplicationServices"),
    symbols: {
      AXIsProcessTrusted: fn(BOOL),
      AXIsProcessTrustedWithOptions: fn(BOOL, REF),
      AXUIElementGetTypeID: fn("u64"),
      AXUIElementCreateSystemWide: fn(REF),
      AXUIElementCreateApplication: fn(REF, "i32"),
      AXUIElementSetMessagingTimeout: fn("i32", REF, "f32"),
      AXUIElementGetPid: fn("i32", REF, "buffer"),
      AXUIElementCopyAttributeValue: fn("i32", REF, REF, "buffer"),
      AXUIElementCopyMultipleAttributeValues: fn("i32", REF, REF, "u32", "buffer"),
      AXUIElementGetAttributeValueCount: fn("i32", REF, REF, "buffer"),
      AXUIElementCopyAttributeValues: fn("i32", REF, REF, "i64", "i64", "buffer"),
      AXUIElementCopyParameterizedAttributeValue: fn("i32", REF, REF, REF, "buffer"),
      AXUIElementIsAttributeSettable: fn("i32", REF, REF, "buffer"),
      AXUIElementSetAttributeValue: fn("i32", REF, REF, REF),
      // In no header, but the only exact link from a window's element to its number.
      _AXUIElementGetWindow: fn("i32", REF, "buffer"),
      AXValueGetTypeID: fn("u64"),
      AXValueCreate: fn(REF, "u32", "buffer"),
      AXValueGetType: fn("u32", REF),
      AXValueGetValue: fn(BOOL, REF, "u32", "buffer"),
      AXTextMarkerRangeGetTypeID: fn("u64"),
      AXTextMarkerRangeCreateWithBytes: fn(REF, REF, "buffer", "i64", "buffer", "i64"),
      AXTextMarkerRangeCopyStartMarker: fn(REF, REF),
      AXTextMarkerRangeCopyEndMarker: fn(REF, REF),
      AXObserverCreate: fn("i32", "i32", "function", "buffer"),
      AXObserverAddNotification: fn("i32", REF, REF, REF, "pointer"),
      AXObserverRemoveNotification: fn("i32", REF, REF, REF),
      AXObserverGetRunLoopSource: fn(REF, REF),
      kAXTrustedCheckOptionPrompt: OBJECT_VARIABLE,
    },
  },
  CoreGraphics: {
    path: framework("CoreGraphics"),
    symbols: {
      CGWindowListCreate: fn(REF, "u32", "u32"),
      CGWindowListCopyWindowInfo: fn(REF, "u32", "u32"),
      CGSessionCopyCurrentDictionary: fn(REF),
      CGEventSourceSecondsSinceLastEventType: fn("f64", "i32", "u32"),
      CGGetActiveDisplayList: fn("i32", "u32", "buffer", "buffer"),
      CGPreflightScreenCaptureAccess: fn(BOOL),
      CGRequestScreenCaptureAccess: fn(BOOL),
      CGImageGetWidth: fn("u64", REF),
      CGImageGetHeight: fn("u64", REF),
      CGColorSpaceCreateWithName: fn(REF, REF),
      CGBitmapContextCreate: fn(REF, "buffer", "u64", "u64", "u64", "u64", REF, "u32"),
      CGContextDrawImage: fn("void", REF, RECT, REF),
      kCGColorSpaceSRGB: OBJECT_VARIABLE,
      kCGWindowNumber: OBJECT_VARIABLE,
      kCGWindowOwnerPID: OBJECT_VARIABLE,
      kCGWindowOwnerName: OBJECT_VARIABLE,
      kCGWindowLayer: OBJECT_VARIABLE,
      kCGWindowAlpha: OBJECT_VARIABLE,
    },
  },
  ImageIO: {
    path: framework("ImageIO"),
    symbols: {
      CGImageSourceCreateWithData: fn(REF, REF, REF),
      CGImageSourceCreateImageAtIndex: fn(REF, REF, "u64", REF),
    },
  },
  IOKit: {
    path: framework("IOKit"),
    symbols: {
      IORegisterForSystemPower: fn("u32", "pointer", "buffer", "function", "buffer"),
      IONotificationPortGetRunLoopSource: fn(REF, REF),
      IOAllowPowerChange: fn("i32", "u32", "i64"),
      IODeregisterForSystemPower: fn("i32", "buffer"),
      IOServiceClose: fn("i32", "u32"),
      IONotificationPortDestroy: fn("void", REF),
      IOPMCopyAssertionsStatus: fn("i32", "buffer"),
    },
  },
  Carbon: {
    path: framework("Carbon"),
    symbols: {
      IsSecureEventInputEnabled: fn(BOOL),
      GetApplicationEventTarget: fn(REF),
      InstallEventHandler: fn("i32", REF, "function", "u64", "buffer", "pointer", "buffer"),
      RemoveEventHandler: fn("i32", REF),
      RegisterEventHotKey: fn("i32", "u32", "u32", HOT_KEY_ID, REF, "u32", "buffer"),
      UnregisterEventHotKey: fn("i32", REF),
    },
  },
  Security: { path: framework("Security"), symbols: { SecKeychainGetStatus: fn("i32", REF, "buffer") } },
  // These two are opened for their classes.
  AppKit: { path: framework("AppKit"), symbols: {} },
  WebKit: { path: framework("WebKit"), symbols: {} },
} as const;

/** The functions that the system calls back. */
export const CALLBACKS = {
  AXObserverCallback: fn("void", REF, REF, REF, "pointer"),
  IOServiceInterestCallback: fn("void", "pointer", "u32", "u32", "i64"),
  EventHandlerProcPtr: fn("i32", REF, REF, "pointer"),
  /** A method that takes one object and returns nothing. */
  action: fn("void", REF, REF, REF),
} as const;

export type LibraryName = keyof typeof LIBRARIES;
export type Library<N extends LibraryName> = Deno.StaticForeignLibraryInterface<typeof LIBRARIES[N]["symbols"]>;

/** Opens one library. */
export function load<N extends LibraryName>(system: NativeSystem, name: N): Library<N> {
  return system.open<typeof LIBRARIES[N]["symbols"]>(LIBRARIES[name].path, LIBRARIES[name].symbols);
}
