import { runProgram } from "./core/cli/program.ts";

const { os } = Deno.build;
if (os === "darwin") {
  const { becomeAppFor } = await import("./ffi/macos/shell/recorder_app.ts");
  const { nativeSystem } = await import("./ffi/macos/native/system.ts");
  becomeAppFor(nativeSystem, Deno.args);
}

await runProgram({
  platform: async () => await (await import("./ffi/mod.ts")).loadPlatform(),
  servers: {
    mcp: async (context, client) => (await import("./core/mcp/server.ts")).serveMcp(context, client),
    viewer: async (context) => await (await import("./core/http/serve.ts")).serveViewer(context),
    device: async (context, readOnly) => await (await import("./core/ssh/serve.ts")).serveDevice(context, readOnly),
  },
  protectFolder: os === "windows" ? (await import("./ffi/windows/folder.ts")).protectFolder : undefined,
}, Deno.args);
