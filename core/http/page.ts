/** The files that make the viewer's page, and building them from ui/. */

import { join } from "node:path";
import { filesUnder, lastChange, runBundler } from "../app/bundle.ts";
import { replaceFile } from "../base/files.ts";
import { assetPath, installPath } from "../base/install.ts";
import { VIEWER_TITLE } from "../privacy/rules/self.ts";

/** What is served at each path. */
export type PageFiles = Record<string, { type: string; body: string | Uint8Array<ArrayBuffer> }>;

const SOURCE = installPath("ui");
/** Where the built files are, in a checkout and in a package. */
export const BUILT = "dist/viewer";

const HTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="google" content="notranslate">
<title>${VIEWER_TITLE}</title>
<link rel="icon" href="/icon.png">
<link rel="stylesheet" href="/app.css">
<script type="module" src="/app.js"></script>
</head>
<body><noscript>The viewer needs JavaScript.</noscript><div id="app"></div></body>
</html>`;

interface Built {
  script: string;
  styles: string;
}

/** The style sheet is ui/base.css, and then every other one under ui/. */
async function compile(): Promise<Built> {
  const sheets = new Set([join(SOURCE, "base.css"), ...filesUnder(SOURCE).filter((path) => path.endsWith(".css"))]);
  return {
    script: new TextDecoder().decode(await runBundler("--minify", "--platform=browser", join(SOURCE, "main.tsx"))),
    styles: [...sheets].map((path) => Deno.readTextFileSync(path)).join("\n"),
  };
}

function save(folder: string, { script, styles }: Built): void {
  Deno.mkdirSync(folder, { recursive: true });
  replaceFile(join(folder, "app.css"), styles, 0o644);
  replaceFile(join(folder, "app.js"), script, 0o644);
}

/** Writes app.js and app.css to `folder`. */
export async function buildViewer(folder: string): Promise<void> {
  save(folder, await compile());
}

/** A checkout is built again when ui/ is newer than the last build. A package has no ui/ and comes built. */
async function currentBuild(): Promise<Built> {
  const folder = installPath(BUILT);
  if (lastChange(SOURCE) <= lastChange(join(folder, "app.js"))) {
    const read = (name: string): string => Deno.readTextFileSync(join(folder, name));
    return { script: read("app.js"), styles: read("app.css") };
  }
  const built = await compile();
  try {
    save(folder, built);
  } catch {
    // A read-only checkout is built at each start.
  }
  return built;
}

/** The page's files, built first if need be. */
export async function loadPage(): Promise<PageFiles> {
  const { script, styles } = await currentBuild();
  return {
    "/": { type: "text/html; charset=utf-8", body: HTML },
    "/icon.png": { type: "image/png", body: Deno.readFileSync(assetPath("icons/daybook.png")) },
    "/app.js": { type: "text/javascript; charset=utf-8", body: script },
    "/app.css": { type: "text/css; charset=utf-8", body: styles },
  };
}
