/** Facts about processes: which app each is, and whose it is. */

import { win32 } from "node:path";
import type { App } from "../../../core/model.ts";
import { ReadError } from "../../../core/ports/observer.ts";
import { addressOf, fromWide, type Handle, memory, Struct, WCHAR_BYTES, wide, wideAt, wideBuffer } from "./abi.ts";
import * as C from "./constants.ts";
import { advapi32, kernel32, ntdll, rstrtmgr, version } from "./libraries.ts";
import { PROCESSENTRY32W, RM_PROCESS_INFO, UNICODE_STRING } from "./structs.ts";

export interface Executable {
  app: App;
  /** The executable's file name as it is spelt on disk. */
  file: string;
  /** It runs with more rights than we do, or as another user, so Windows keeps its content from us. */
  elevated: boolean;
}

const PATH_CHARS = 32_768;
/** More than a TOKEN_USER or a TOKEN_MANDATORY_LABEL with the longest SID. */
const TOKEN_INFO_BYTES = 256;
/** ProcessCommandLineInformation, which Windows has had since 8.1 and which is in no public header. */
const COMMAND_LINE_CLASS = 60;
/** More processes than hold any one file of a browser. */
const MAX_HOLDERS = 16;

function closing(scope: DisposableStack, handle: Handle): Handle {
  if (handle) scope.defer(() => kernel32().CloseHandle(handle));
  return handle;
}

function openProcess(scope: DisposableStack, pid: number, access = C.PROCESS_QUERY_LIMITED_INFORMATION): Handle {
  return closing(scope, kernel32().OpenProcess(access, 0, pid));
}

/** The SID that begins one class of a token's information, such as "S-1-16-8192". Undefined if it may not be read. */
function tokenSid(pid: number, informationClass: number): string | undefined {
  using scope = new DisposableStack();
  const token = new BigUint64Array(1);
  const text = new BigUint64Array(1);
  const information = new BigUint64Array(new ArrayBuffer(TOKEN_INFO_BYTES));
  const api = advapi32();
  if (!api.OpenProcessToken(openProcess(scope, pid), C.TOKEN_QUERY, token)) return undefined;
  closing(scope, token[0]!);
  if (!api.GetTokenInformation(token[0]!, informationClass, information, TOKEN_INFO_BYTES, new Uint32Array(1))) {
    return undefined;
  }
  if (!api.ConvertSidToStringSidW(information[0]!, text)) return undefined;
  scope.defer(() => kernel32().LocalFree(text[0]!));
  return wideAt(text[0]!);
}

/** The SID of the user that this process runs as. */
export function userSid(): string {
  const sid = tokenSid(Deno.pid, C.TokenUser);
  if (!sid) throw new Error("Windows did not say which user this is.");
  return sid;
}

function integrityOf(pid: number): number {
  return Number(tokenSid(pid, C.TokenIntegrityLevel)?.split("-").at(-1) ?? Infinity);
}

function executableOf(pid: number): string {
  using scope = new DisposableStack();
  const kernel = kernel32();
  const path = wideBuffer(PATH_CHARS);
  if (kernel.QueryFullProcessImageNameW(openProcess(scope, pid), 0, path, Uint32Array.of(PATH_CHARS))) {
    return fromWide(path);
  }
  // Another user's process cannot be opened, but the list of processes still names it.
  const list = closing(scope, kernel.CreateToolhelp32Snapshot(C.TH32CS_SNAPPROCESS, 0));
  const entry = new Struct(PROCESSENTRY32W, { dwSize: PROCESSENTRY32W.size });
  for (let more = kernel.Process32FirstW(list, entry.bytes); more; more = kernel.Process32NextW(list, entry.bytes)) {
    if (entry.number("th32ProcessID") === pid) return entry.text("szExeFile");
  }
  throw new ReadError("the app has gone");
}

/** The name that Task Manager shows for an executable, if it has one. */
function descriptionOf(path: string): string | undefined {
  const api = version();
  const block = new Uint8Array(new ArrayBuffer(api.GetFileVersionInfoSizeW(wide(path), null)));
  if (!block.length || !api.GetFileVersionInfoW(wide(path), 0, block.length, block)) return undefined;
  const find = (name: string): bigint => {
    const address = new BigUint64Array(1);
    const length = new Uint32Array(1);
    return api.VerQueryValueW(block, wide(name), address, length) && length[0] ? address[0]! : 0n;
  };
  const translation = find("\\VarFileInfo\\Translation");
  if (!translation) return undefined;
  const languageAndCodePage = new Uint16Array(memory(translation, Uint32Array.BYTES_PER_ELEMENT).buffer);
  const table = [...languageAndCodePage].map((word) => word.toString(16).padStart(4, "0")).join("");
  const description = find(`\\StringFileInfo\\${table}\\FileDescription`);
  return description ? wideAt(description).trim() : undefined;
}

/** The app that the process runs. Its id is the executable's name in lower case, such as "notepad.exe". */
export function programOf(pid: number): Executable {
  const path = executableOf(pid);
  const { base, name } = win32.parse(path);
  const description = win32.isAbsolute(path) ? descriptionOf(path) : undefined;
  return {
    app: { id: base.toLowerCase(), name: description || name },
    file: base,
    elevated: pid !== Deno.pid && integrityOf(pid) > integrityOf(Deno.pid),
  };
}

/** Waits until the process has ended, for at most `timeoutMs`. */
export function awaitExit(pid: number, timeoutMs: number): void {
  using scope = new DisposableStack();
  const process = openProcess(scope, pid, C.SYNCHRONIZE);
  if (process) kernel32().WaitForSingleObject(process, timeoutMs);
}

/** The command line that the process was started with, or nothing if it may not be read. */
export function commandLineOf(pid: number): string {
  using scope = new DisposableStack();
  const answer = new Uint8Array(new ArrayBuffer(UNICODE_STRING.size + PATH_CHARS * WCHAR_BYTES));
  const process = openProcess(scope, pid);
  if (ntdll().NtQueryInformationProcess(process, COMMAND_LINE_CLASS, answer, answer.length, null) < 0) return "";
  const text = Struct.at(UNICODE_STRING, addressOf(answer)).handle("Buffer");
  return text ? wideAt(text) : "";
}

/** The processes that have the file open. The Restart Manager tells that without getting in their way. */
export function holdersOf(path: string): number[] {
  const check = (status: number): void => {
    if (status !== C.ERROR_SUCCESS) throw new ReadError("Windows did not say which app has a file open");
  };
  using scope = new DisposableStack();
  const api = rstrtmgr();
  const session = new Uint32Array(1);
  check(api.RmStartSession(session, 0, wideBuffer(C.CCH_RM_SESSION_KEY + 1)));
  scope.defer(() => api.RmEndSession(session[0]!));
  // Only its address is passed, so the scope keeps it alive.
  const name = scope.adopt(wide(path), () => {});
  check(api.RmRegisterResources(session[0]!, 1, BigUint64Array.of(addressOf(name)), 0, null, 0, null));
  const list = new Uint8Array(new ArrayBuffer(MAX_HOLDERS * RM_PROCESS_INFO.size));
  const count = Uint32Array.of(MAX_HOLDERS);
  check(api.RmGetList(session[0]!, new Uint32Array(1), count, list, new Uint32Array(1)));
  return Array.from({ length: count[0]! }, (_, index) => {
    const entry = Struct.at(RM_PROCESS_INFO, addressOf(list) + BigInt(index * RM_PROCESS_INFO.size));
    return entry.number("Process.dwProcessId");
  });
}
