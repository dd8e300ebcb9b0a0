/** The parts of the editor's extension that need no editor. tests/desktops has it in the real workbench. */

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { unzipSync } from "fflate";
import { extensionPackage } from "../../core/integrations/editor_extension.ts";
import { scratch } from "../support/scratch.ts";

const part = (name) => createRequire(import.meta.url)(`../../integrations/vscode/${name}.js`);

Deno.test("files of variables, keys and credentials are secret, and source code about them is not", () => {
  const { isSecretPath, namesSecretFile } = part("secret_files");
  const secret = `.env .ENV.local prod.env .env.bak .envrc id_ed25519 tls.key cert.pem .npmrc .netrc credentials.json
    client_secret_1.json secrets.yaml .aws/config .ssh/config C:\\me\\.kube\\config prod.tfvars .git-credentials .env.git`;
  const ordinary = "env.ts environment.yml secrets.ts credentials.py keyboard.js package.json README.md keys.tsx";
  assert.deepEqual(secret.split(/\s+/).filter((name) => !isSecretPath(`/home/${name}`)), []);
  assert.deepEqual(ordinary.split(" ").filter((name) => isSecretPath(`/home/${name}`)), []);
  assert.deepEqual(["cat .env*", "grep A <~/.npmrc", "git show HEAD:.env", "npm test"].map(namesSecretFile), [
    true,
    true,
    true,
    false,
  ]);
});

Deno.test("a line is followed through edits above it, in it and across it", () => {
  const { afterChanges, writtenBy } = part("lines");
  const change = (
    line,
    character,
    text,
    end = { line, character },
  ) => [{ range: { start: { line, character }, end }, text }];
  const follow = (changes, after) => [...afterChanges([1], changes, (line) => after.split("\n")[line])];
  assert.deepEqual(follow(change(0, 1, "\n"), "a\n\nbb\nc"), [2]);
  assert.deepEqual(follow(change(1, 2, "\n"), "a\nbb\n\nc"), [1]);
  assert.deepEqual(follow(change(1, 1, "\n"), "a\nb\nb\nc"), [1, 2]);
  assert.deepEqual(follow(change(1, 0, "x"), "a\nxbb\nc"), [1]);
  assert.deepEqual(follow(change(0, 1, "", { line: 1, character: 0 }), "abb\nc"), [0]);
  assert.deepEqual(follow(change(1, 0, "", { line: 2, character: 0 }), "a\nc"), []);
  assert.deepEqual(writtenBy(change(1, 2, "\n  \nnew")), [3]);
});

Deno.test("a terminal's output loses its colours and progress bars, and a long one its middle", () => {
  const { Output } = part("output");
  function textOf(...pieces) {
    const output = new Output();
    for (const piece of pieces) output.add(piece);
    return output.text();
  }
  assert.equal(textOf("\x1b]633;C\x07\x1b[3", "1mred\x1b[0m\r\n10%\r100%\r\n"), "red\n100%");
  assert.equal(textOf("\x1b[?10", "49hany file"), "");
  const long = textOf(...Array.from({ length: 9000 }, (_, at) => `line ${at}\r\n`));
  assert.match(long, /^line 0\n(?:line \d+\n)+…\n(?:line \d+\n)+line 8999$/);
});

Deno.test("the package names the channel, and a missing editor or consent is a clear error", async () => {
  await using box = scratch();
  const files = unzipSync(extensionPackage(box.home));
  assert.equal(JSON.parse(new TextDecoder().decode(files["extension/daybook.json"])).channel, `${box.home}/channel`);
  assert.match((await box.run(["editor", "install", "--command", "no-such-editor"])).stderr, /add --yes/);
  assert.match((await box.run(["editor", "install", "--command", "no-such-editor", "--yes"])).stderr, /was not found/);
});
