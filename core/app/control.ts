/** How other processes reach the running app: a socket in a private folder, or on Windows a loopback port. */

import { dirname, join } from "node:path";
import { fileIdentity, fileStamp, ifExists, makeRuntimeFolder, readText, replaceFile } from "../base/files.ts";
import { jsonLine } from "../base/lines.ts";
import type { Running } from "./report.ts";

export type ControlRequest = "status" | "stop";

interface Contact {
  address: { transport: "unix"; path: string } | { hostname: string; port: number };
  secret: string;
}

const ANSWER_MS = 3000;
const MAX_REQUEST_BYTES = 256;

const contactFile = (home: string): string => join(home, "recorder.json");

function readContact(home: string): Contact | undefined {
  const text = readText(contactFile(home));
  return text ? JSON.parse(text) : undefined;
}

function removeSocket(address: Contact["address"]): void {
  if (!("path" in address)) return;
  ifExists(() => Deno.removeSync(address.path));
  ifExists(() => Deno.removeSync(dirname(address.path)));
}

/** Tidies up after an app that was killed. */
function removeOldSocket(home: string): void {
  try {
    removeSocket(readContact(home)!.address);
  } catch {
    // There is none, or the system has tidied it away.
  }
}

function listen(): { listener: Deno.Listener; address: Contact["address"] } {
  if (Deno.build.os === "windows") {
    const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
    return { listener, address: { hostname: "127.0.0.1", port: listener.addr.port } };
  }
  const address = { transport: "unix", path: join(makeRuntimeFolder(), "socket") } as const;
  try {
    return { listener: Deno.listen(address), address };
  } catch (error) {
    removeSocket(address);
    throw error;
  }
}

export interface ControlSocket {
  /** Whether the socket, and the file that leads to it, are still as they were made. */
  isReachable(): boolean;
  close(): void;
}

/** Answers requests until it is closed. The caller holds the recorder's lock. */
export function serveControl(home: string, answer: (request: ControlRequest) => Running): ControlSocket {
  removeOldSocket(home);
  const { listener, address } = listen();
  const secret = crypto.randomUUID();

  function stopListening(): void {
    listener.close();
    removeSocket(address);
  }

  try {
    replaceFile(contactFile(home), jsonLine({ address, secret } satisfies Contact));
  } catch (error) {
    stopListening();
    throw error;
  }
  const written = fileStamp(contactFile(home));
  const isOwnContact = (): boolean => fileStamp(contactFile(home)) === written;

  async function reply(connection: Deno.Conn): Promise<void> {
    const bytes = new Uint8Array(MAX_REQUEST_BYTES);
    const [given, request] = new TextDecoder().decode(bytes.subarray(0, await connection.read(bytes) ?? 0)).split(" ");
    if (given !== secret) return;
    const line = jsonLine(answer(request as ControlRequest));
    for (let done = 0; done < line.length;) done += await connection.write(line.subarray(done));
  }

  (async () => {
    for await (const connection of listener) reply(connection).catch(() => {}).finally(() => connection.close());
  })();
  return {
    isReachable: () => isOwnContact() && (!("path" in address) || fileIdentity(address.path) !== undefined),
    close(): void {
      stopListening();
      if (isOwnContact()) ifExists(() => Deno.removeSync(contactFile(home)));
    },
  };
}

/** The running app's answer, or undefined if nothing answers. */
export async function askRecorder(home: string, request: ControlRequest): Promise<Running | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  try {
    const { address, secret } = readContact(home)!;
    const connection = await ("path" in address ? Deno.connect(address) : Deno.connect(address));
    timer = setTimeout(() => connection.close(), ANSWER_MS);
    await connection.write(new TextEncoder().encode(`${secret} ${request}`));
    return await new Response(connection.readable).json();
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}
