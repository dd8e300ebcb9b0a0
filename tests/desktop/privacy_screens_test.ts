import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { desktop } from "../support/desktop.ts";
import { until } from "../support/scratch.ts";
import { afterFirstLook, glance } from "./privacy.ts";

const PASSWORD = "Vq7mXt2LpZ9wKd4R";
const KEY = "Hq8Lw2Xc9Vb4Nm1Kj8Hg5Fd3Sa6Po0IuYt2RZq7Bn3Cx5Ze1Ar9Ty6Ui4Op2Mk8Jh0Gf7Ds5Wq3El1Rv6Tb";
const settings = (name) =>
  `DATABASE_URL=postgres://harbour_application_user_for_the_reporting_service:${PASSWORD}@db.example.com:5432/harbour
STRIPE_KEY_${name}=${["sk", "live", KEY].join("_")}
SHOWN_IN=${name}
`;
const PARTS = [PASSWORD, KEY].flatMap((secret) => secret.match(/.{4}/g));

async function assertNotStored(desk, parts) {
  const text = (await desk.exported()).map(({ text }) => text).join("\n");
  assert.deepEqual(parts.filter((part) => text.includes(part)), [], text);
}

Deno.test("a terminal's wrapped secrets and paused commands stay out, and what is beside them is kept", async () => {
  await using desk = await desktop({ env: { LANG: "C.UTF-8" } });
  for (const name of ["cat", "less", "vim", "tmux"]) Deno.writeTextFileSync(join(desk.root, name), settings(name));
  await desk.record();
  await desk.terminal({ args: ["--geometry=80x14", `--working-directory=${desk.root}`] });
  await desk.found(["--kind", "content.snapshot"]);
  const tmux = "tmux -u -S socket -f /dev/null new 'cat tmux; read x; tmux kill-server'";
  const programs = [
    ["cat", "cat cat; seq 9", ""],
    ["less", "clear; less -N less", "q"],
    ["vim", "vim -u NONE -N -n -i NONE -c 'set number' -O vim /etc/passwd", ":qa\n"],
    ["tmux", `${tmux} \\; splitw -d -h 'echo $ daybook start; read x'`, "\n"],
  ];
  for (const [name, command, quit] of programs) {
    await desk.type(`${command}; mv ${name} ${name}-left\n`, { keyMs: 3 });
    await desk.found(["--kind", "content.snapshot", "--grep", `SHOWN_IN=${name}`]);
    if (quit) await desk.type(quit);
    // A program that is ending swallows the keys meant for the shell.
    await until(`${name} to end`, () => existsSync(join(desk.root, `${name}-left`)));
  }

  await desk.run(["pause"]);
  await glance(300);
  await desk.type("echo canary-$((6 * 7))\n");
  await glance(300);
  await afterFirstLook(desk, () => desk.run(["resume"]));
  await desk.type("echo resumed-$((6 * 7))\n");
  await desk.found("resumed-42");

  await desk.run(["stop"]);
  await afterFirstLook(desk, () => desk.record());
  await desk.type("echo restarted-$((6 * 7))\n");
  await desk.found("restarted-42");
  await desk.type("xfce4-terminal --disable-server -x sh -c 'echo opened-$((6 * 7)); read x'\n", { keyMs: 3 });
  await desk.found("opened-42");
  await assertNotStored(desk, [...PARTS, "canary"]);
});

Deno.test("a page's boxes are judged by their captions and their neighbours", async () => {
  await using desk = await desktop();
  await desk.record();
  const boxes = ["Alpha", "Beta", "Gamma", "Delta"].map((label) => `<input size=4 aria-label=${label}>`);
  const page = `<title>Router</title><table><tr><td>Wi-Fi password:<td><input autofocus></table>
    <div>Passphrase</div><div><input></div> <p>${boxes.join("")}</p> <div>Network name:</div><input>`;
  await desk.chromium(desk.serve(page), { title: "Router" });
  await desk.found("Network name");
  for (const text of ["lemontree\t", "Plum77orchard\t", "4539\t", "1488\t", "0343\t", "6467\t", "harbour-guest"]) {
    await desk.type(text.trim());
    await glance(300);
    if (text.endsWith("\t")) await desk.key("Tab");
  }
  await desk.found(["--kind", "text.committed", "--grep", "harbour-guest"]);
  await desk.found(["--kind", "content.snapshot", "--grep", "harbour-guest"]);
  await assertNotStored(desk, ["lemon", "Plum", "4539", "1488", "0343", "6467"]);
});
