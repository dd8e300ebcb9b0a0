/** The app's layout and scripts, with this machine's Deno in the place of the Mac's. Nothing here runs macOS. */

import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { filesUnder } from "../../core/app/bundle.ts";
import { installPath } from "../../core/base/install.ts";
import { VERSION } from "../../core/base/version.ts";
import { buildContents } from "../../packaging/contents.ts";
import { wrapApp } from "../../packaging/macos.ts";
import { zipFolder } from "../../packaging/zip.ts";
import { scratch } from "../support/scratch.ts";
import { output } from "./tools.ts";

const READ_PLIST = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";

Deno.test("the macOS app, zipped and unzipped", async () => {
  await using box = scratch();
  const built = join(box.root, "daybook.app");
  await buildContents(join(built, "Contents/Resources"));
  const code = filesUnder(built).map((file) => Deno.readTextFileSync(file)).join("");
  for (const path of [installPath("core"), box.env.DENO_DIR]) assert.ok(!code.includes(path), `it names ${path}`);
  wrapApp(built, "x64");
  const applications = join(box.root, "My Applications");
  await output(["unzip", "-q", zipFolder(built, join(box.root, "app.zip")), "-d", applications]);
  const part = (...path) => join(applications, "daybook.app/Contents", ...path);

  const info = JSON.parse(await output(["python3", "-c", READ_PLIST, part("Info.plist")]));
  assert.deepEqual([info.LSUIElement, info.CFBundleVersion, info.LSArchitecturePriority], [true, VERSION, ["x86_64"]]);

  const icns = Buffer.from(Deno.readFileSync(part("Resources", info.CFBundleIconFile)));
  assert.deepEqual([icns.toString("latin1", 0, 4), icns.readUInt32BE(4)], ["icns", icns.length]);
  const sizes = {};
  for (let at = 8; at < icns.length; at += icns.readUInt32BE(at + 4)) {
    const input = icns.subarray(at + 8, at + icns.readUInt32BE(at + 4));
    sizes[icns.toString("latin1", at, at + 4)] = await output(["identify", "-format", "%wx%h", "png:-"], { input });
  }
  assert.deepEqual(sizes, { ic07: "128x128", ic08: "256x256" });

  Deno.symlinkSync(Deno.execPath(), part("Resources/deno"));
  Deno.symlinkSync(part("Resources/daybook"), join(box.root, "link"));
  assert.equal(await output([join(box.root, "link"), "--version"], { env: box.env }), `${VERSION}\n`);

  Deno.writeTextFileSync(part("Resources/daybook"), '#!/bin/sh\necho "$@"');
  assert.equal(await output([part("MacOS", info.CFBundleExecutable)]), "open --launch\n");
});
