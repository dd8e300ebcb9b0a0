import { dirname, join } from "node:path";
import { put } from "../../packaging/contents.ts";
import { condaProgram } from "./conda.ts";

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "security.workspace.trust.enabled": false,
  "telemetry.telemetryLevel": "off",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "editor.accessibilitySupport": "off",
  "editor.quickSuggestions": { other: "off" },
  "typescript.disableAutomaticTypeAcquisition": true,
};

/** Puts conda-forge's code-server, which is VS Code's own workbench, on the PATH of `desk`, with no marketplace. */
export async function provideCodeServer(desk) {
  const installed = await condaProgram("code-server");
  const launcher = join(desk.root, "bin/code-server");
  // Left to itself, this build keeps extensions beside the program, where every later test would find them.
  put(launcher, `#!/bin/sh\nexec '${installed}/code-server' --extensions-dir '${desk.root}/extensions' "$@"\n`);
  Deno.chmodSync(launcher, 0o755);
  desk.env.PATH = `${dirname(launcher)}:${installed}:${desk.env.PATH}`;
  desk.env.EXTENSIONS_GALLERY = "{}";
  put(join(desk.root, ".local/share/code-server/User/settings.json"), JSON.stringify(SETTINGS));
}

/** Opens `file`, in the folder `project`, in a window of Chromium. `provideCodeServer` comes first. */
export async function openWorkbench(desk, project, file) {
  const options = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
  const { child } = desk.launch(["code-server", ...options], { stdout: "piped", env: { SHELL: "/bin/bash" } });
  const url = await new Promise((resolve) => {
    let said = "";
    const write = (text) => {
      said += text;
      const found = said.match(/listening on (http:\S+)\s/);
      if (found) resolve(found[1]);
    };
    child.stdout.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
  });
  const payload = JSON.stringify([["openFile", `vscode-remote://${join(project, file)}`]]);
  const address = `${url}?${new URLSearchParams({ folder: project, payload })}`;
  return await desk.chromium(address, { app: true, title: RegExp.escape(file) });
}
