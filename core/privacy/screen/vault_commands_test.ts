import assert from "node:assert/strict";
import { withoutOwnOutput } from "../own_output/mod.ts";
import { createTerminalFilter } from "../own_output/terminal.ts";

Deno.test("what a password manager prints in a terminal is left out, and the commands around it are kept", () => {
  const commands =
    `pass show mail | pass mail | pass web/bank.example | cd x && /usr/bin/pass otp mail | gopass show -o a
    | bw get password mail | bw --session abc list items | op read op://a/b/password | op item get Mail | rbw get mail
    | keepassxc-cli show -s a.kdbx Mail | lpass show mail | secret-tool lookup a b | sudo vault kv get secret/db
    | security find-generic-password -w -s mail | PASSWORD_STORE_DIR=/x pass show mail`;
  for (const prompt of ["kim@desk:~$", "$", "~/src ❯", "➜  src git:(main) ✗", "kim@mac ~ %"]) {
    for (const command of commands.split(/\s+\| /)) {
      const screen = `${prompt} ls\nnotes\n${prompt} ${command}\nplain words\n${prompt} make\nerror 2`;
      assert.equal(createTerminalFilter()(screen), `${prompt} ls\nnotes\n${prompt} make\nerror 2`, command);
    }
  }
});

Deno.test("it stays out once the command has scrolled away", () => {
  const filter = createTerminalFilter();
  assert.equal(filter("$ ls\nnotes\n$ bw list items\none"), "$ ls\nnotes");
  assert.equal(filter("two\nthree\n$ make\nerror 2"), "$ make\nerror 2");
});

Deno.test("the same words elsewhere cost nothing", () => {
  const rows = [
    "    pass",
    "95% pass rate",
    "# pass through",
    "> pass the salt",
    "$ op run -- npm test",
    "$ bypass show",
  ];
  for (const row of [...rows, "$ git commit -m 'pass show flag'", "$ man pass", "$ cargo test pass", "$ top -b"]) {
    const screen = `${row}\nkept\n$ `;
    assert.equal(withoutOwnOutput(screen, { terminal: true }), screen);
  }
});
