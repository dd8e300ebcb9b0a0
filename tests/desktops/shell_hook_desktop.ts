/** The shell hook in PowerShell, and beside starship and atuin. Those come from conda-forge and a tree of Debian 14. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { put } from "../../packaging/contents.ts";
import { checkReports, checkUnread, hookedShell } from "../integrations/shells.ts";
import { condaProgram } from "../support/conda.ts";
import { buildRoot } from "../support/debian_root.ts";
import { CACHE } from "./box.ts";

await buildRoot(CACHE, "forky", ["atuin", "ble.sh"]);
const TREE = join(CACHE, "forky");
const PATH = [await condaProgram("powershell"), await condaProgram("starship"), Deno.env.get("PATH")].join(":");
const DOTNET_ROOT = join(await condaProgram("powershell"), "../lib/dotnet");

/** A PATH with the tree's atuin, which needs the tree's libraries, set up to stay off the network. */
function addTools(box) {
  const libraries = join(TREE, "usr/lib", `${Deno.build.arch}-linux-gnu`);
  const loader = [...Deno.readDirSync(libraries)].find(({ name }) => name.startsWith("ld-linux")).name;
  const run = `exec ${libraries}/${loader} --library-path ${libraries} ${TREE}/usr/bin/atuin "$@"`;
  put(join(box.root, "bin/atuin"), `#!/bin/sh\n${run}\n`, 0o755);
  put(join(box.root, ".config/atuin/config.toml"), "auto_sync = false\nupdate_check = false\n");
  put(
    join(box.root, ".config/starship.toml"),
    'format = "[$status](red)PS> "\n[status]\ndisabled = false\nformat = "status=$status "',
  );
  box.env.PATH = `${join(box.root, "bin")}:${PATH}`;
}

const OTHERS = {
  // In bash, atuin hears of commands through ble.sh, which would take lines that are typed ahead for a paste.
  bash: `. ${TREE}/usr/share/blesh/ble.sh; bleopt accept_line_threshold=-1
    eval "$(starship init bash)"; eval "$(atuin init bash)"`,
  zsh: 'eval "$(starship init zsh)"; eval "$(atuin init zsh)"',
  fish: "starship init fish | source; atuin init fish | source",
  powershell: "Invoke-Expression (&starship init powershell)",
};
const CASES = [...Object.entries(OTHERS), ["bash", 'eval "$(starship init bash)"']];

Deno.test("PowerShell reports each command, and goes on in silence when daybook is frozen or stopped", async () => {
  const before = "function prompt { 'PS> ' }";
  await using box = await hookedShell("powershell", { before, env: { PATH, DOTNET_ROOT } });
  await checkReports(box);
  const shown = await box.type([
    "sh -c 'exit 3'",
    "Get-Item /no-such-file",
    '"$? $LASTEXITCODE errors=$($Error.Count)"',
    "1",
  ]);
  assert.match(shown, /False 3 errors=1/);
  assert.equal((await box.commands("1")).find(({ text }) => text.startsWith("Get-Item")).exit, 1);
  await checkUnread(box);
});

for (const [shell, others] of CASES) {
  for (const place of ["before", "after"]) {
    const withAtuin = others.includes("atuin");
    Deno.test(`${shell} with starship${withAtuin ? " and atuin" : ""} loaded ${place} the hook`, async () => {
      await using box = await hookedShell(shell, { [place]: others, env: { DOTNET_ROOT, USER: "user" } });
      addTools(box);
      await checkReports(box);
      const shown = await box.type(["sh -c 'exit 7'", ...withAtuin ? ["atuin history list --cmd-only"] : []]);
      // ble.sh runs lines that were typed ahead with no prompt between them, and tells the status itself.
      assert.match(shown, /status=7|ble: exit 7/);
      if (withAtuin) assert.match(shown, /sleep 0\.3/);
    });
  }
}
