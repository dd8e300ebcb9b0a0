import { addressOf, cString } from "./c.ts";
import { C, libc, poll } from "./libc.ts";

const ADDRESS_BYTES = 110;
const READ_BYTES = 16_384;
/** A cmsghdr and one descriptor, without the padding after them. */
const RIGHTS_BYTES = 20;

/** A connection to a local server, read and written without the event loop. */
export class UnixSocket {
  connected = true;
  #buffer = new Uint8Array(READ_BYTES);

  private constructor(readonly descriptor: number) {}

  /** Connects, if something listens at `path`. */
  static open(path: string): UnixSocket | undefined {
    const address = new Uint8Array([C.AF_UNIX, 0, ...cString(path)]);
    if (address.length > ADDRESS_BYTES) return undefined;
    const descriptor = libc.socket(C.AF_UNIX, C.SOCK_STREAM | C.SOCK_CLOEXEC, 0);
    if (libc.connect(descriptor, address, address.length) === 0) return new UnixSocket(descriptor);
    libc.close(descriptor);
  }

  send(bytes: Uint8Array<ArrayBuffer>): void {
    this.connected &&= Number(libc.send(this.descriptor, bytes, BigInt(bytes.length), C.MSG_NOSIGNAL)) === bytes.length;
  }

  /** Sends `bytes`, and with them a copy of one of this process's descriptors. */
  sendWithDescriptor(bytes: Uint8Array<ArrayBuffer>, descriptor: number): void {
    const vector = new BigUint64Array([addressOf(bytes), BigInt(bytes.length)]);
    const rights = new Int32Array([RIGHTS_BYTES, 0, C.SOL_SOCKET, C.SCM_RIGHTS, descriptor, 0]);
    // A msghdr is an address and its length, the vectors and their count, the control data and its length, and flags.
    const header = new BigUint64Array([
      0n,
      0n,
      addressOf(vector),
      1n,
      addressOf(rights),
      BigInt(rights.byteLength),
      0n,
    ]);
    this.connected &&= Number(libc.sendmsg(this.descriptor, header, C.MSG_NOSIGNAL)) === bytes.length;
    // Touching these keeps them from being collected while the header holds only their addresses.
    vector.fill(0n);
    rights.fill(0);
  }

  /** Each piece that has arrived, after waiting for at most `timeoutMs` for the first. The next piece overwrites it. */
  *receive(timeoutMs = 0): Generator<Uint8Array<ArrayBuffer>> {
    for (let waitMs = timeoutMs; this.connected && poll([this.descriptor], waitMs).length; waitMs = 0) {
      const length = Number(libc.read(this.descriptor, this.#buffer, BigInt(READ_BYTES)));
      if (length > 0) yield this.#buffer.subarray(0, length);
      else this.connected = false;
    }
  }

  close(): void {
    this.connected = false;
    libc.close(this.descriptor);
  }
}
