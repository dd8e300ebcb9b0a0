/** The parts of WebView2 that are used. Its header is in no package that the tests can install. */

import { declare } from "../native/interfaces.ts";

export const EnvironmentCompleted = declare("4e8a3389-c9d8-4bd2-b6b5-124fee6cc14d", { Invoke: [3, "i32", "usize"] });

export const ControllerCompleted = declare("6c4819f3-c9b7-4260-8127-c9f5bde7f68c", { Invoke: [3, "i32", "usize"] });

export const ICoreWebView2Environment10 = declare("ee0eb9df-6f12-46ce-b53f-3f47b9c928e0", {
  CreateCoreWebView2ControllerOptions: [20, "buffer"],
  CreateCoreWebView2ControllerWithOptions: [21, "usize", "usize", "usize"],
});

export const ICoreWebView2ControllerOptions = declare("12aae616-8ccb-44ec-bcb3-eb1831881635", {
  put_IsInPrivateModeEnabled: [6, "i32"],
});

export const ICoreWebView2Controller = declare("4d00c0d1-9434-4eb6-8078-8697a560334f", {
  put_IsVisible: [4, "i32"],
  put_Bounds: [6, { struct: ["i32", "i32", "i32", "i32"] }],
  MoveFocus: [12, "i32"],
  NotifyParentWindowPositionChanged: [23],
  Close: [24],
  get_CoreWebView2: [25, "buffer"],
});

export const ICoreWebView2 = declare("76eceacb-0462-4d94-ac83-423a6793775e", {
  Navigate: [5, "buffer"],
  get_BrowserProcessId: [37, "buffer"],
});
