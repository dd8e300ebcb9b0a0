/** The default keychain, as the Security framework and the `security` tool show it. */

import { put } from "./heap.ts";

const NO_DEFAULT_KEYCHAIN = -25307;
const [UNLOCKED, READABLE, WRITABLE] = [1, 2, 4];
const ITEM_NOT_FOUND = 44;

export function securityFramework(mac) {
  return {
    SecKeychainGetStatus(_keychain, status) {
      if (mac.keychain === "absent") return NO_DEFAULT_KEYCHAIN;
      put(status, Uint32Array, mac.keychain === "locked" ? READABLE : UNLOCKED | READABLE | WRITABLE);
      return 0;
    },
  };
}

export function securityTool(mac) {
  return (program, args, input) => {
    mac.ran.push([program, ...args]);
    if (program !== "/usr/bin/security") mac.heap.fault(`ran ${program}`);
    if (mac.keychain === "locked") mac.prompts.push("Keychain");
    if (mac.keychain !== "open") return { code: null, output: "" };
    const words = args[0] === "-i" ? input.trim().split(" ") : args;
    const valueOf = (flag) => words[words.indexOf(flag) + 1];
    const item = `${valueOf("-s")}/${valueOf("-a")}`;
    if (words[0] === "add-generic-password") mac.passwords.set(item, valueOf("-w"));
    else if (words[0] !== "find-generic-password") mac.heap.fault(`security ${words[0]}`);
    else if (!mac.passwords.has(item)) return { code: ITEM_NOT_FOUND, output: "" };
    return { code: 0, output: words.at(-1) === "-w" ? `${mac.passwords.get(item)}\n` : "" };
  };
}
