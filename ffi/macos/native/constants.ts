/** Numbers from Apple's headers, under Apple's names. */

export const kCFNumberFloat64Type = 6;
export const kCFRunLoopRunFinished = 1;
export const kCFRunLoopRunHandledSource = 4;

export const kAXErrorSuccess = 0;
export const kAXErrorInvalidUIElement = -25202;
export const kAXErrorCannotComplete = -25204;
export const kAXErrorAttributeUnsupported = -25205;
export const kAXErrorAPIDisabled = -25211;
export const kAXErrorNoValue = -25212;
export const kAXErrorParameterizedAttributeUnsupported = -25213;
export const kAXValueCGPointType = 1;
export const kAXValueCGSizeType = 2;
export const kAXValueCGRectType = 3;
export const kAXValueCFRangeType = 4;
export const kAXValueAXErrorType = 5;

export const kCGErrorSuccess = 0;
export const kCGNullWindowID = 0;
export const kCGWindowListOptionAll = 0;
export const kCGWindowListOptionOnScreenOnly = 1 << 0;
export const kCGWindowListExcludeDesktopElements = 1 << 4;
export const kCGEventSourceStateCombinedSessionState = 0;
export const kCGAnyInputEventType = 0xffffffff;
export const kCGEventMouseMoved = 5;
export const kCGEventScrollWheel = 22;
export const kCGImageAlphaNoneSkipFirst = 6;
export const kCGBitmapByteOrder32Little = 2 << 12;

export const kIOReturnSuccess = 0;
export const kIOMessageCanSystemSleep = 0xe0000270;
export const kIOMessageSystemWillSleep = 0xe0000280;
export const kIOMessageSystemHasPoweredOn = 0xe0000300;

export const noErr = 0;
export const errSecItemNotFound = -25300;
export const kSecUnlockStateStatus = 1;
export const kEventClassKeyboard = 0x6b657962;
export const kEventHotKeyPressed = 5;
export const kVK_ANSI_H = 0x04;
export const cmdKey = 1 << 8;
export const controlKey = 1 << 12;

export const NSApplicationActivationPolicyRegular = 0n;
export const NSApplicationActivationPolicyAccessory = 1n;
export const NSApplicationActivationPolicyProhibited = 2n;
export const NSActivityUserInitiatedAllowingIdleSystemSleep = 0x00efffffn;
export const NSEventMaskAny = 0xffffffffffffffffn;
export const NSSquareStatusItemLength = -2;
export const NSWindowStyleMaskTitled = 1n << 0n;
export const NSWindowStyleMaskClosable = 1n << 1n;
export const NSWindowStyleMaskMiniaturizable = 1n << 2n;
export const NSWindowStyleMaskResizable = 1n << 3n;
export const NSBackingStoreBuffered = 2n;
export const NSWindowOcclusionStateVisible = 1n << 1n;
