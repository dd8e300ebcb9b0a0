/** The Windows functions that are used. Handles and addresses are "usize"; BOOL, LONG and HRESULT are "i32". */

import { fn, library } from "./abi.ts";

export const user32 = library("user32.dll", {
  AllowSetForegroundWindow: fn("i32", "u32"),
  AppendMenuW: fn("i32", "usize", "u32", "usize", "buffer"),
  CloseDesktop: fn("i32", "usize"),
  CreateIconFromResourceEx: fn("usize", "buffer", "u32", "i32", "u32", "i32", "i32", "u32"),
  CreatePopupMenu: fn("usize"),
  // deno-fmt-ignore
  CreateWindowExW: fn("usize", "u32", "buffer", "buffer", "u32", "i32", "i32", "i32", "i32", "usize", "usize", "usize", "usize"),
  DefWindowProcW: fn("isize", "usize", "u32", "usize", "isize"),
  DestroyIcon: fn("i32", "usize"),
  DestroyMenu: fn("i32", "usize"),
  DestroyWindow: fn("i32", "usize"),
  DispatchMessageW: fn("isize", "buffer"),
  FindWindowExW: fn("usize", "usize", "usize", "buffer", "buffer"),
  GetAncestor: fn("usize", "usize", "u32"),
  GetClassNameW: fn("i32", "usize", "buffer", "i32"),
  GetClientRect: fn("i32", "usize", "buffer"),
  GetCursorPos: fn("i32", "buffer"),
  GetDpiForSystem: fn("u32"),
  GetForegroundWindow: fn("usize"),
  GetGUIThreadInfo: fn("i32", "u32", "buffer"),
  GetLastInputInfo: fn("i32", "buffer"),
  GetSystemMetrics: fn("i32", "i32"),
  GetWindow: fn("usize", "usize", "u32"),
  GetWindowDisplayAffinity: fn("i32", "usize", "buffer"),
  GetWindowLongW: fn("i32", "usize", "i32"),
  GetWindowRect: fn("i32", "usize", "buffer"),
  GetWindowThreadProcessId: fn("u32", "usize", "buffer"),
  InternalGetWindowText: fn("i32", "usize", "buffer", "i32"),
  IsIconic: fn("i32", "usize"),
  IsWindowVisible: fn("i32", "usize"),
  LoadCursorW: fn("usize", "usize", "usize"),
  MsgWaitForMultipleObjectsEx: fn("u32", "u32", "buffer", "u32", "u32", "u32"),
  OpenInputDesktop: fn("usize", "u32", "i32", "u32"),
  PeekMessageW: fn("i32", "buffer", "usize", "u32", "u32", "u32"),
  PostMessageW: fn("i32", "usize", "u32", "usize", "isize"),
  PrintWindow: fn("i32", "usize", "usize", "u32"),
  RegisterClassExW: fn("u16", "buffer"),
  RegisterHotKey: fn("i32", "usize", "i32", "u32", "u32"),
  RegisterSuspendResumeNotification: fn("usize", "usize", "u32"),
  RegisterWindowMessageW: fn("u32", "buffer"),
  SendMessageTimeoutW: fn("isize", "usize", "u32", "usize", "isize", "u32", "u32", "buffer"),
  SetFocus: fn("usize", "usize"),
  SetForegroundWindow: fn("i32", "usize"),
  SetProcessDpiAwarenessContext: fn("i32", "isize"),
  SetThreadDpiAwarenessContext: fn("isize", "isize"),
  SetWinEventHook: fn("usize", "u32", "u32", "usize", "function", "u32", "u32", "u32"),
  ShowWindow: fn("i32", "usize", "i32"),
  TrackPopupMenu: fn("i32", "usize", "u32", "i32", "i32", "i32", "usize", "buffer"),
  TranslateMessage: fn("i32", "buffer"),
  UnhookWinEvent: fn("i32", "usize"),
  UnregisterClassW: fn("i32", "buffer", "usize"),
  UnregisterHotKey: fn("i32", "usize", "i32"),
  UnregisterSuspendResumeNotification: fn("i32", "usize"),
});

export const kernel32 = library("kernel32.dll", {
  AttachConsole: fn("i32", "u32"),
  CloseHandle: fn("i32", "usize"),
  ConnectNamedPipe: fn("i32", "usize", "usize"),
  CreateFileW: fn("usize", "buffer", "u32", "u32", "usize", "u32", "u32", "usize"),
  CreateNamedPipeW: fn("usize", "buffer", "u32", "u32", "u32", "u32", "u32", "u32", "buffer"),
  CreateProcessW: fn("i32", "buffer", "buffer", "usize", "usize", "i32", "u32", "usize", "buffer", "buffer", "buffer"),
  CreateToolhelp32Snapshot: fn("usize", "u32", "u32"),
  DisconnectNamedPipe: fn("i32", "usize"),
  GetConsoleProcessList: fn("u32", "buffer", "u32"),
  GetConsoleWindow: fn("usize"),
  GetModuleHandleW: fn("usize", "buffer"),
  GetTickCount: fn("u32"),
  LocalFree: fn("usize", "usize"),
  OpenProcess: fn("usize", "u32", "i32", "u32"),
  PeekNamedPipe: fn("i32", "usize", "usize", "u32", "usize", "buffer", "usize"),
  Process32NextW: fn("i32", "usize", "buffer"),
  Process32FirstW: fn("i32", "usize", "buffer"),
  QueryFullProcessImageNameW: fn("i32", "usize", "u32", "buffer", "buffer"),
  ReadFile: fn("i32", "usize", "buffer", "u32", "buffer", "usize"),
  TerminateProcess: fn("i32", "usize", "u32"),
  WaitForSingleObject: fn("u32", "usize", "u32"),
  WriteFile: fn("i32", "usize", "buffer", "u32", "buffer", "usize"),
});

export const advapi32 = library("advapi32.dll", {
  ConvertSecurityDescriptorToStringSecurityDescriptorW: fn("i32", "usize", "u32", "u32", "buffer", "buffer"),
  ConvertSidToStringSidW: fn("i32", "usize", "buffer"),
  ConvertStringSecurityDescriptorToSecurityDescriptorW: fn("i32", "buffer", "u32", "buffer", "buffer"),
  GetNamedSecurityInfoW: fn("u32", "buffer", "i32", "u32", "usize", "usize", "usize", "usize", "buffer"),
  GetSecurityDescriptorDacl: fn("i32", "usize", "buffer", "buffer", "buffer"),
  GetTokenInformation: fn("i32", "usize", "i32", "buffer", "u32", "buffer"),
  OpenProcessToken: fn("i32", "usize", "u32", "buffer"),
  RegDeleteKeyValueW: fn("i32", "isize", "buffer", "buffer"),
  RegGetValueW: fn("i32", "isize", "buffer", "buffer", "u32", "buffer", "buffer", "buffer"),
  SetNamedSecurityInfoW: fn("u32", "buffer", "i32", "u32", "usize", "usize", "usize", "usize"),
});

export const gdi32 = library("gdi32.dll", {
  CreateCompatibleDC: fn("usize", "usize"),
  CreateDIBSection: fn("usize", "usize", "buffer", "u32", "buffer", "usize", "u32"),
  DeleteDC: fn("i32", "usize"),
  DeleteObject: fn("i32", "usize"),
  GdiFlush: fn("i32"),
  SelectObject: fn("usize", "usize", "usize"),
});

export const ole32 = library("ole32.dll", {
  CoCreateInstance: fn("i32", "buffer", "usize", "u32", "buffer", "buffer"),
  CoInitializeEx: fn("i32", "usize", "u32"),
  CoUninitialize: fn("void"),
});

export const oleaut32 = library("oleaut32.dll", {
  SysFreeString: fn("void", "usize"),
  SysStringLen: fn("u32", "usize"),
  VariantClear: fn("i32", "buffer"),
});

export const oleacc = library("oleacc.dll", {
  AccessibleChildren: fn("i32", "usize", "i32", "i32", "buffer", "buffer"),
  AccessibleObjectFromWindow: fn("i32", "usize", "u32", "buffer", "buffer"),
});

export const shell32 = library("shell32.dll", {
  SHGetFolderPathW: fn("i32", "usize", "i32", "usize", "u32", "buffer"),
  ShellExecuteW: fn("isize", "usize", "buffer", "buffer", "buffer", "buffer", "i32"),
  Shell_NotifyIconW: fn("i32", "u32", "buffer"),
});

export const version = library("version.dll", {
  GetFileVersionInfoSizeW: fn("u32", "buffer", "buffer"),
  GetFileVersionInfoW: fn("i32", "buffer", "u32", "u32", "buffer"),
  VerQueryValueW: fn("i32", "buffer", "buffer", "buffer", "buffer"),
});

export const wtsapi32 = library("wtsapi32.dll", {
  WTSFreeMemory: fn("void", "usize"),
  WTSQuerySessionInformationW: fn("i32", "usize", "u32", "i32", "buffer", "buffer"),
  WTSRegisterSessionNotification: fn("i32", "usize", "u32"),
  WTSUnRegisterSessionNotification: fn("i32", "usize"),
});

export const rstrtmgr = library("rstrtmgr.dll", {
  RmEndSession: fn("u32", "u32"),
  RmGetList: fn("u32", "u32", "buffer", "buffer", "buffer", "buffer"),
  RmRegisterResources: fn("u32", "u32", "u32", "buffer", "u32", "buffer", "u32", "buffer"),
  RmStartSession: fn("u32", "buffer", "u32", "buffer"),
});

export const ntdll = library("ntdll.dll", {
  NtQueryInformationProcess: fn("i32", "usize", "i32", "buffer", "u32", "buffer"),
});

export const powrprof = library("powrprof.dll", {
  CallNtPowerInformation: fn("i32", "i32", "buffer", "u32", "buffer", "u32"),
});

export const crypt32 = library("crypt32.dll", {
  CryptProtectData: fn("i32", "buffer", "usize", "usize", "usize", "usize", "u32", "buffer"),
  CryptUnprotectData: fn("i32", "buffer", "usize", "usize", "usize", "usize", "u32", "buffer"),
});
