import type { System } from "./core/cli/system.ts";
import { systemZstd } from "./ffi/linux/zstd.ts";

const { os } = Deno.build;
if (os === "darwin") {
  const { becomeAppFor } = await import("./ffi/macos/shell/recorder_app.ts");
  const { nativeSystem } = await import("./ffi/macos/native/system.ts");
  becomeAppFor(nativeSystem, Deno.args);
}

const system: System = {
  platform: async () => await (await import("./ffi/mod.ts")).loadPlatform(),
  zstd: os === "linux" ? systemZstd : undefined,
  protectFolder: os === "windows" ? (await import("./ffi/windows/folder.ts")).protectFolder : undefined,
};

const [name, ...rest] = Deno.args;
const answered = (name === "query" || name === "search") &&
  await (await import("./core/cli/quick_query.ts")).quickQuery(system, rest);
if (!answered) await (await import("./core/cli/program.ts")).runProgram(system, Deno.args);
