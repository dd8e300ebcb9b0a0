import { Buffer } from "node:buffer";
import { createCipheriv, randomBytes } from "node:crypto";

/** Hides text that must wait on disk before it can be judged and scrubbed. The key is only ever in memory. */
export class Cloak {
  readonly #key = randomBytes(32);

  /** `number` must differ for each text. */
  hide(text: string, number: number): Uint8Array {
    return this.#crypt(Buffer.from(text), number);
  }

  /** The text that was hidden under `number`. */
  reveal(hidden: Uint8Array, number: number): string {
    return this.#crypt(hidden, number).toString();
  }

  /** In counter mode, encrypting and decrypting are the same step. The low half of the counter counts the blocks. */
  #crypt(bytes: Uint8Array, number: number): Buffer {
    const counter = Buffer.alloc(16);
    counter.writeBigUInt64BE(BigInt(number));
    const cipher = createCipheriv("aes-256-ctr", this.#key, counter);
    return Buffer.concat([cipher.update(bytes), cipher.final()]);
  }
}
