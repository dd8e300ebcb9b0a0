/**
 * A named pipe that is polled. Each writer connects to one of its instances, writes into that one's buffer and leaves.
 * When all are taken, as while the app is frozen, a writer is refused at once.
 */

import { Buffer } from "node:buffer";
import { fileIdentity } from "../../core/base/files.ts";
import type { Pipe } from "../../core/ports/pipe.ts";
import { ownerOnly } from "./folder.ts";
import { type Handle, Struct, wide } from "./native/abi.ts";
import * as C from "./native/constants.ts";
import { kernel32 } from "./native/libraries.ts";
import { SECURITY_ATTRIBUTES } from "./native/structs.ts";

const INSTANCES = 16;
const CAPACITY = 128 * 1024;

/** `handle`, which `scope` will close. */
function adopt(scope: DisposableStack, handle: Handle): Handle {
  if (BigInt.asIntN(64, handle) === BigInt(C.INVALID_HANDLE_VALUE)) throw new Error("The pipe could not be made.");
  return scope.adopt(handle, kernel32().CloseHandle);
}

function createInstances(scope: DisposableStack, path: string): Handle[] {
  const security = new Struct(SECURITY_ATTRIBUTES, {
    nLength: SECURITY_ATTRIBUTES.size,
    lpSecurityDescriptor: ownerOnly(scope),
  });
  const mode = C.PIPE_NOWAIT | C.PIPE_REJECT_REMOTE_CLIENTS;
  return Array.from({ length: INSTANCES }, (_, at) => {
    const access = C.PIPE_ACCESS_INBOUND | (at === 0 ? C.FILE_FLAG_FIRST_PIPE_INSTANCE : 0);
    return adopt(
      scope,
      kernel32().CreateNamedPipeW(wide(path), access, mode, INSTANCES, 0, CAPACITY, 0, security.bytes),
    );
  });
}

/** The file goes with this process however that ends, so nothing is sent to another that takes the pipe's name. */
function publish(scope: DisposableStack, addressFile: string, path: string): void {
  const { CreateFileW, WriteFile } = kernel32();
  const sharing = C.FILE_SHARE_READ | C.FILE_SHARE_DELETE;
  const flags = C.FILE_FLAG_DELETE_ON_CLOSE;
  const file = adopt(scope, CreateFileW(wide(addressFile), C.GENERIC_WRITE, sharing, 0n, C.CREATE_ALWAYS, flags, 0n));
  const line = new TextEncoder().encode(`${path}\n`);
  if (!WriteFile(file, line, line.length, new Uint32Array(1), 0n)) throw new Error("The pipe could not be named.");
}

/** How many bytes wait in the instance, or undefined if it has neither those nor a writer. */
function peek(instance: Handle): Uint32Array<ArrayBuffer> | undefined {
  const count = new Uint32Array(1);
  return kernel32().PeekNamedPipe(instance, 0n, 0, 0n, count, 0n) ? count : undefined;
}

function readFrom(instance: Handle): Uint8Array | undefined {
  const count = peek(instance);
  if (!count) return undefined;
  const bytes = new Uint8Array(count[0]!);
  if (bytes.length) kernel32().ReadFile(instance, bytes, bytes.length, count, 0n);
  return bytes.subarray(0, count[0]);
}

/** See `OpenPipe`. */
export function openNamedPipe(addressFile: string): Pipe {
  using undo = new DisposableStack();
  const path = `\\\\.\\pipe\\daybook-${crypto.randomUUID()}`;
  // Windows hands out instances in the order in which they began to listen, which this set keeps.
  const instances = new Set(createInstances(undo, path));
  publish(undo, addressFile, path);
  const opened = undo.move();
  const used = new Set<Handle>();

  function listenAgain(instance: Handle): void {
    kernel32().DisconnectNamedPipe(instance);
    kernel32().ConnectNamedPipe(instance, 0n);
    used.delete(instance);
    instances.delete(instance);
    instances.add(instance);
  }

  function read(): Uint8Array {
    const parts: Uint8Array[] = [];
    for (const instance of [...instances]) {
      const bytes = readFrom(instance);
      if (bytes) {
        used.add(instance);
        parts.push(bytes);
      }
      if (used.has(instance) && !peek(instance)) listenAgain(instance);
    }
    return Buffer.concat(parts);
  }

  return { read, isReachable: () => fileIdentity(addressFile) !== undefined, close: () => opened.dispose() };
}
