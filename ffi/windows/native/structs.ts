/** The layouts of structures on 64-bit Windows, under their names in the headers. */

export const POINT = { size: 8, fields: { x: [0, 4], y: [4, 4] } } as const;

export const RECT = { size: 16, fields: { left: [0, 4], top: [4, 4], right: [8, 4], bottom: [12, 4] } } as const;

export const MSG = { size: 48, fields: {} } as const;

export const WNDCLASSEXW = {
  size: 80,
  fields: {
    cbSize: [0, 4],
    lpfnWndProc: [8, 8],
    hInstance: [24, 8],
    hIcon: [32, 8],
    hCursor: [40, 8],
    hbrBackground: [48, 8],
    lpszClassName: [64, 8],
  },
} as const;

export const GUITHREADINFO = { size: 72, fields: { cbSize: [0, 4], hwndFocus: [16, 8] } } as const;

export const LASTINPUTINFO = { size: 8, fields: { cbSize: [0, 4], dwTime: [4, 4] } } as const;

export const PROCESSENTRY32W = {
  size: 568,
  fields: { dwSize: [0, 4], th32ProcessID: [8, 4], szExeFile: [44, 520] },
} as const;

export const STARTUPINFOW = { size: 104, fields: { cb: [0, 4] } } as const;

export const PROCESS_INFORMATION = {
  size: 24,
  fields: { hProcess: [0, 8], hThread: [8, 8], dwProcessId: [16, 4] },
} as const;

export const WTSINFOEXW = {
  size: 232,
  fields: {
    "Data.WTSInfoExLevel1.SessionState": [12, 4],
    "Data.WTSInfoExLevel1.SessionFlags": [16, 4],
  },
} as const;

export const NOTIFYICONDATAW = {
  size: 976,
  fields: {
    cbSize: [0, 4],
    hWnd: [8, 8],
    uID: [16, 4],
    uFlags: [20, 4],
    uCallbackMessage: [24, 4],
    hIcon: [32, 8],
    szTip: [40, 256],
    szInfo: [304, 512],
    szInfoTitle: [820, 128],
  },
} as const;

export const BITMAPINFOHEADER = {
  size: 40,
  fields: { biSize: [0, 4], biWidth: [4, 4], biHeight: [8, 4], biPlanes: [12, 2], biBitCount: [14, 2] },
} as const;

export const VARIANT = { size: 24, fields: { vt: [0, 2], boolVal: [8, 2], lVal: [8, 4], byref: [8, 8] } } as const;

export const SAFEARRAY = {
  size: 32,
  fields: { cbElements: [4, 4], pvData: [16, 8], "rgsabound[0].cElements": [24, 4] },
} as const;

export const RM_PROCESS_INFO = { size: 668, fields: { "Process.dwProcessId": [0, 4] } } as const;

export const UNICODE_STRING = { size: 16, fields: { Buffer: [8, 8] } } as const;

export const DATA_BLOB = { size: 16, fields: { cbData: [0, 4], pbData: [8, 8] } } as const;

export const SECURITY_ATTRIBUTES = { size: 24, fields: { nLength: [0, 4], lpSecurityDescriptor: [8, 8] } } as const;
