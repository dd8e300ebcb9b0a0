/** Secrets in files that DPAPI has encrypted for this user, with a key that Windows derives from their sign-in. */

import { join } from "node:path";
import { ifExists, replaceFile } from "../../core/base/files.ts";
import { makePrivateFolder } from "../../core/base/home.ts";
import { type KeyStore, KeyStoreError } from "../../core/ports/key_store.ts";
import { memory, Struct } from "./native/abi.ts";
import { CRYPTPROTECT_UI_FORBIDDEN } from "./native/constants.ts";
import { crypt32, kernel32 } from "./native/libraries.ts";
import { DATA_BLOB } from "./native/structs.ts";

function transform(name: "CryptProtectData" | "CryptUnprotectData", bytes: Uint8Array<ArrayBuffer>): Uint8Array {
  const input = new Struct(DATA_BLOB, { cbData: bytes.length, pbData: bytes });
  const output = new Struct(DATA_BLOB);
  if (!crypt32()[name](input.bytes, 0n, 0n, 0n, 0n, CRYPTPROTECT_UI_FORBIDDEN, output.bytes)) {
    throw new KeyStoreError("refused", "as it does after a password reset, or for another account");
  }
  const result = Uint8Array.from(memory(output.handle("pbData"), output.number("cbData")));
  kernel32().LocalFree(output.handle("pbData"));
  return result;
}

/** Its files are in `folder`. */
export function openDpapi(folder: string): KeyStore {
  const pathOf = (id: string): string => join(folder, `${id}.dpapi`);
  return {
    name: "Windows' data protection",
    isRunning: () => true,
    read(id) {
      const sealed = ifExists(() => Deno.readFileSync(pathOf(id)));
      return sealed && new TextDecoder().decode(transform("CryptUnprotectData", sealed));
    },
    write(id, secret) {
      makePrivateFolder(folder);
      replaceFile(pathOf(id), transform("CryptProtectData", new TextEncoder().encode(secret)));
    },
  };
}
