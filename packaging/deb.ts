/** The Debian package, for the architecture of the machine that builds it. */

import { createHash } from "node:crypto";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { filesUnder } from "../core/app/bundle.ts";
import { completionScript, type Shell } from "../core/cli/completion_scripts.ts";
import { describeProgram } from "../core/cli/program.ts";
import { assetPath, installPath } from "../core/base/install.ts";
import { VERSION } from "../core/base/version.ts";
import manifest from "../package.json" with { type: "json" };
import { NOTICES, put, shellLauncher, workFolder } from "./contents.ts";
import { assemble } from "./runtime.ts";
import { runTool } from "./tools.ts";

const HOME = "/usr/lib/daybook";
const ARCH = Deno.build.arch === "aarch64" ? { debian: "arm64", npm: "arm64" } : { debian: "amd64", npm: "x64" };
const EXECUTABLE = 0o755;
const KIB = 1024;

/** What Deno and the SQLite library link against, and what ffi/linux/ opens. Libraries renamed for 64-bit time provide their old names. */
const DEPENDS = [
  "libc6 (>= 2.34)",
  "libgcc-s1",
  "libstdc++6 (>= 11)",
  "at-spi2-core",
  "libatspi2.0-0",
  "libdbus-1-3",
  "libglib2.0-0",
  "libx11-6",
  "libxcb1",
];
/** Without these the viewer opens in a browser, or only prints its address. */
const RECOMMENDS = ["libgtk-3-0", "libwebkit2gtk-4.1-0 | libwebkit2gtk-4.0-37", "xdg-utils"];

const COPIED = {
  "applications/daybook.desktop": "daybook.desktop",
  "icons/hicolor/48x48/apps/daybook.png": "icons/daybook-48.png",
  "icons/hicolor/128x128/apps/daybook.png": "icons/daybook-128.png",
  "icons/hicolor/256x256/apps/daybook.png": "icons/daybook.png",
};
const COMPLETIONS: Record<Shell, string> = {
  bash: "bash-completion/completions/daybook",
  zsh: "zsh/vendor-completions/_daybook",
  fish: "fish/vendor_completions.d/daybook.fish",
};

const COPYRIGHT = `daybook includes Deno and libraries whose copyright notices and licences are in
${HOME}/${NOTICES}.
`;

function control(bytes: number): string {
  return `Package: daybook
Version: ${VERSION}
Architecture: ${ARCH.debian}
Maintainer: daybook maintainers <maintainers@daybook.invalid>
Installed-Size: ${Math.ceil(bytes / KIB)}
Depends: ${DEPENDS.join(", ")}
Recommends: ${RECOMMENDS.join(", ")}
Suggests: tesseract-ocr
Section: utils
Priority: optional
Description: private, local record of what you did on your computer
 A tray app that reads the window in front through the accessibility bus and
 keeps a searchable history for you and your AI agents. It records nothing
 until it is turned on, and uploads nothing. It includes Deno ${manifest.optionalDependencies.deno}.
`;
}

async function addShared(root: string): Promise<void> {
  const share = (path: string): string => join(root, "usr/share", path);
  for (const [path, asset] of Object.entries(COPIED)) put(share(path), Deno.readFileSync(assetPath(asset)));
  const program = await describeProgram();
  for (const [shell, path] of Object.entries(COMPLETIONS)) put(share(path), completionScript(program, shell as Shell));
  put(share("doc/daybook/copyright"), COPYRIGHT);
  put(share("doc/daybook/changelog.gz"), gzipSync(Deno.readFileSync(installPath("CHANGELOG.md")), { level: 9 }));
}

/** Packs `contents` into a .deb in the folder `out`, and returns its path. Tests ask for no `compression`. */
export async function packDeb(contents: string, out: string, compression = "xz"): Promise<string> {
  using stage = workFolder();
  const root = stage.path;
  await assemble(contents, `linux-${ARCH.npm}-glibc`, join(root, HOME));
  put(join(root, "usr/bin/daybook"), shellLauncher(HOME), EXECUTABLE);
  await addShared(root);

  const files = filesUnder(root);
  const md5 = (file: string): string => createHash("md5").update(Deno.readFileSync(file)).digest("hex");
  put(join(root, "DEBIAN/md5sums"), files.map((file) => `${md5(file)}  ${relative(root, file)}\n`).join(""));
  put(join(root, "DEBIAN/control"), control(files.reduce((sum, file) => sum + Deno.statSync(file).size, 0)));
  await runTool("chmod", ["-R", "u=rwX,go=rX", root]);
  const path = join(out, `daybook_${VERSION}_${ARCH.debian}.deb`);
  await runTool("dpkg-deb", ["--root-owner-group", `-Z${compression}`, "--build", root, path]);
  return path;
}
