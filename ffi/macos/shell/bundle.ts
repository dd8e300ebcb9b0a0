/** The parts of an app bundle that macOS itself reads: its property list and its icon. */

import { Buffer } from "node:buffer";
import { join } from "node:path";
import { assetPath } from "../../../core/base/install.ts";

/** The kinds of icon in an .icns file that are PNGs of 128 and 256 pixels. */
const ICONS = { ic07: "icons/daybook-128.png", ic08: "icons/daybook.png" };
const HEADER_BYTES = 8;

interface BundleInfo {
  id: string;
  name: string;
  version: string;
  arch: "arm64" | "x86_64";
}

/** Where a bundle's main executable is. */
export function executableIn(app: string): string {
  return join(app, "Contents/MacOS/daybook");
}

/** The Info.plist of an app with no place in the Dock. */
export function infoPlist({ id, name, version, arch }: BundleInfo): string {
  // The priority keeps an Apple silicon Mac from asking for Rosetta when the main executable is a script.
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>CFBundleInfoDictionaryVersion</key><string>6.0</string>
  <key>CFBundlePackageType</key><string>APPL</string>
  <key>CFBundleIdentifier</key><string>${id}</string>
  <key>CFBundleName</key><string>${name}</string>
  <key>CFBundleExecutable</key><string>daybook</string>
  <key>CFBundleIconFile</key><string>daybook.icns</string>
  <key>CFBundleVersion</key><string>${version}</string>
  <key>CFBundleShortVersionString</key><string>${version}</string>
  <key>LSApplicationCategoryType</key><string>public.app-category.productivity</string>
  <key>LSArchitecturePriority</key><array><string>${arch}</string></array>
  <key>LSUIElement</key><true/>
  <key>NSHighResolutionCapable</key><true/>
</dict>
</plist>
`;
}

/** An .icns file and each icon in it begin with a four-letter kind and their whole length. */
function icnsBlock(kind: string, ...parts: Uint8Array[]): Uint8Array {
  const block = Buffer.concat([Buffer.alloc(HEADER_BYTES, kind), ...parts]);
  block.writeUInt32BE(block.length, kind.length);
  return block;
}

/** Makes the bundle `app`, with all but its main executable. */
export function writeBundle(app: string, plist: string): void {
  for (const folder of ["MacOS", "Resources"]) Deno.mkdirSync(join(app, "Contents", folder), { recursive: true });
  Deno.writeTextFileSync(join(app, "Contents/Info.plist"), plist);
  const icons = Object.entries(ICONS).map(([kind, name]) => icnsBlock(kind, Deno.readFileSync(assetPath(name))));
  Deno.writeFileSync(join(app, "Contents/Resources/daybook.icns"), icnsBlock("icns", ...icons));
}
