/** Real shells on a terminal of their own, with daybook's end of the pipe in the test's hands. */

import assert from "node:assert/strict";
import { join } from "node:path";
import { channelFile, makePrivateFolder } from "../../core/base/home.ts";
import { MessageReader } from "../../core/capture/channel/messages.ts";
import { openFifo } from "../../ffi/shared/fifo.ts";
import { scratch, until } from "../support/scratch.ts";

const PROGRAMS = { bash: "bash -i", zsh: "zsh -i", fish: "fish -i", powershell: "pwsh -NoLogo" };
const WHERE_IS_THE_CURSOR = "\x1b[6n";

/** A scratch HOME whose `shell` loads the hook, between the start-up lines `before` and `after`. */
export async function hookedShell(shell, { before = "", after = "", env = {} } = {}) {
  const offline = { POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  const box = scratch({ env: { TERM: "xterm", SHELL: "/bin/sh", ...offline, ...env } });
  makePrivateFolder(box.home);
  const { file } = await box.json("hook", shell, "--install");
  Deno.writeTextFileSync(file, `${before}\n${Deno.readTextFileSync(file)}${after}\n`);
  // Without this folder, fish starts by reading every manual page.
  Deno.mkdirSync(join(box.root, ".local/share/fish/generated_completions"), { recursive: true });
  let pipe = openFifo(channelFile(box.home));
  const reader = new MessageReader();
  const messages = [];

  /** Types `lines` into a new shell, and returns all that its terminal showed. */
  async function type(lines) {
    const child = new Deno.Command("script", {
      args: ["-qfec", `stty cols 200 rows 50; exec ${PROGRAMS[shell]}`, "/dev/null"],
      cwd: box.root,
      clearEnv: true,
      env: box.env,
      stdin: "piped",
      stdout: "piped",
      signal: AbortSignal.timeout(120_000),
    }).spawn();
    const writer = child.stdin.getWriter();
    const press = (keys) => writer.write(new TextEncoder().encode(keys)).catch(() => {});
    const keys = [...lines, "exit"].map((line) => `${line}\r`);
    if (shell !== "powershell") press(keys.splice(0).join(""));
    let shown = "";
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      shown += text;
      for (const _ of text.split(WHERE_IS_THE_CURSOR).slice(1)) press("\x1b[1;1R");
      // PowerShell takes what is typed ahead for a part of the line before.
      if (text.includes("PS>") && keys.length) press(keys.shift());
    }
    await writer.close().catch(() => {});
    assert.equal((await child.status).signal, null, `the shell hung after:\n${shown.slice(-500)}`);
    return shown;
  }

  /** The commands that were reported, once the one with the text `last` has been. */
  async function commands(last) {
    await until(`the command ${last}`, () => {
      messages.push(...reader.push(pipe.read()));
      return messages.some(({ text }) => text === last);
    });
    const number = ({ id }) => Number(id.split("-")[1]);
    const ran = messages.filter(({ type, text }) => type === "command" && text !== "exit");
    return ran.sort((a, b) => number(a) - number(b));
  }

  function stop() {
    pipe?.close();
    pipe = undefined;
  }

  async function dispose() {
    stop();
    await box[Symbol.asyncDispose]();
  }

  return { ...box, file, type, commands, read: () => pipe.read(), stop, [Symbol.asyncDispose]: dispose };
}

/** Checks that `box`, from `hookedShell`, reports each command as it was typed and as it ended. */
export async function checkReports(box) {
  const odd = String.raw`echo 'a"b\n & é 日本 %s $x'`;
  const fails = "sh -c 'exit 3'";
  const shown = await box.type([fails, fails, "", " echo hidden", ` ${fails}`, "cd /usr", odd, "sleep 0.3"]);
  const commands = await box.commands("sleep 0.3");
  assert.deepEqual(commands.map(({ text, exit, cwd }) => [text, exit, cwd]), [
    [fails, 3, box.root],
    [fails, 3, box.root],
    ["cd /usr", 0, box.root],
    [odd, 0, "/usr"],
    ["sleep 0.3", 0, "/usr"],
  ]);
  assert.ok(commands.at(-1).durationMs >= 290);
  assert.doesNotMatch(shown, /__daybook|channel/);
}

/** Checks that a command's repository is reported, unless that is the whole home folder. */
export async function checkRepository(box) {
  const repository = join(box.root, "my shop");
  for (const folder of [".git", "my shop/.git", "my shop/api"]) {
    Deno.mkdirSync(join(box.root, folder), { recursive: true });
  }
  await box.type(["cd 'my shop/api'", "echo inside"]);
  const commands = await box.commands("echo inside");
  const reported = commands.filter(({ workspace }) => workspace !== undefined);
  assert.deepEqual(reported.map(({ text, workspace }) => [text, workspace]), [["echo inside", repository]]);
}

/** Checks that the shell goes on in silence when nobody reads the pipe, and when there is none. */
export async function checkUnread(box, { commands = 12 } = {}) {
  const many = Array.from({ length: commands }, (_, at) => `echo ${at} >/dev/null`);
  // What a frozen app has not read fills the pipe.
  const path = Deno.readTextFileSync(channelFile(box.home)).trim();
  await new Deno.Command("dd", { args: ["if=/dev/zero", `of=${path}`, "oflag=nonblock", "bs=1"], stderr: "null" })
    .output();
  const frozen = await box.type([...many, "echo still-$(echo here)"]);
  box.stop();
  const stopped = await box.type(["echo still-$(echo here)"]);
  for (const shown of [frozen, stopped]) {
    assert.match(shown, /still-here/);
    assert.doesNotMatch(shown, /__daybook|channel|pipe|Exception/i);
  }
  // Installing the hook has noted which start-up file it made.
  assert.deepEqual([...Deno.readDirSync(box.home)].filter(({ name }) => !name.startsWith("setup.json")), []);
}
