import { spawnSync } from "node:child_process";

const PROGRAM_TIMEOUT_MS = 3000;

/** Everything that the adapters take from outside JavaScript. */
export interface NativeSystem {
  /** Opens a library for good: one that holds Objective-C classes cannot be unloaded. */
  open<const S extends Deno.ForeignLibraryInterface>(path: string, symbols: S): Deno.StaticForeignLibraryInterface<S>;
  /** Runs a program to its end or a time-out, which is short unless given, and tells whether it succeeded. */
  run(program: string, args: string[], timeoutMs?: number): boolean;
  /** Runs a program with `input` on its standard input. The code is null if it did not end in time. */
  converse(program: string, args: string[], input: string, timeoutMs: number): { code: number | null; output: string };
  /** Milliseconds on a clock that never steps back. */
  now(): number;
}

/** The Mac that this is running on. */
export const nativeSystem: NativeSystem = {
  open: (path, symbols) => Deno.dlopen(path, symbols).symbols,
  run: (program, args, timeout = PROGRAM_TIMEOUT_MS) =>
    spawnSync(program, args, { stdio: "ignore", timeout, killSignal: "SIGKILL" }).status === 0,
  converse(program, args, input, timeout) {
    const { status, stdout } = spawnSync(program, args, { input, timeout, killSignal: "SIGKILL", encoding: "utf8" });
    return { code: status, output: stdout ?? "" };
  },
  now: () => performance.now(),
};
