/** What the title and the address of a window say of its project. */

import { isTerminalApp } from "../../base/app_kinds.ts";
import type { App } from "../../model.ts";
import { type Clue, looksLikeFile } from "./clue.ts";
import { folderClue, mayBeProject, workspaceClue } from "./folders.ts";
import { repositoryAt, repositoryTitled } from "./repositories.ts";

const DASH = / [-–—] /;
const CODE_NAME =
  / [-–—] (?:Visual Studio Code(?: - Insiders)?|Code - (?:OSS|Insiders)|VSCodium|code-server|Cursor|Windsurf|Positron|Kiro|Trae|Antigravity)(?: \[[^\]]*\])?(?: [-–—] (?:Modified|Untracked|Added|\d+ problems? .*))?$/;
const PROMPT = /(?:^|\s)(?:[\w.-]{1,64}@[\w.-]{1,64}|MINGW\d\d|MSYS): ?(?=[~/])/;
const PATH_START = /(?<=^|[\s([*●•:])(?:~(?=[/\\])|\/(?=[^\s/])|[A-Za-z]:[/\\])/;
const PATH_END = / [-–—|:&([•●*]|[)\]>$]|: | ?[*●•]$/;
/** What VS Code shows in the place of a file. */
const TAB = /^(?:Welcome|Get Started|Settings|Keyboard Shortcuts|Search|Release Notes.*|Extension: .*|Walkthrough.*)$/;
const BARE_FILE = /^(?:Makefile|Dockerfile|Gemfile|Justfile|LICENSE|README)$|\bUntitled-\d+$/i;

const isFile = (part: string): boolean => BARE_FILE.test(part) || looksLikeFile(part.replace(/ [([].*$/, ""));

/** A workspace's name without what editors add: "(Workspace)", "[SSH: box]", "(Running)". */
const bare = (part: string): string => part.replace(/ [([].*$/, "").replace(/^[*●•] ?| ?[*●•]$/g, "").trim();

const sure = (part = ""): Clue => mayBeProject(bare(part)) ? { name: bare(part) } : {};
const unsure = (parts: string[]): Clue => ({ maybe: parts.map(bare).filter(mayBeProject) });

/** The path in a title. After a command's name it ends at a space, since more arguments may follow. */
function pathClue(title: string): Clue | undefined {
  const prompt = PROMPT.exec(title);
  const start = prompt ? prompt.index + prompt[0].length : title.search(PATH_START);
  if (start < 0) return undefined;
  const isArgument = !prompt && /\w $/.test(title.slice(0, start));
  const path = title.slice(start).split(PATH_END)[0]!;
  return folderClue(isArgument ? path.split(" ")[0]! : path, !prompt);
}

/** "cart.ts - shop - Profile". A part that stands alone may be a file as well as a folder. */
function codeClue(title: string): Clue {
  const parts = title.replace(CODE_NAME, "").split(DASH);
  const file = parts.findIndex((part) => isFile(part) || TAB.test(part));
  const workspace = parts[file < 0 && parts.length === 2 ? 1 : file + 1];
  if (parts.length === 1 && / \(Workspace\)/.test(title)) return sure(parts[0]);
  if (parts.length === 1 || !workspace || (file < 0 && parts.length > 2)) return pathClue(title) ?? unsure(parts);
  if (/^(?:Extension|Walkthrough):/.test(title)) return unsure(parts.slice(1));
  return workspace.search(PATH_START) === 0 ? workspaceClue(bare(workspace)) : sure(workspace);
}

/** "shop – cart.ts", or "shop [~/src/shop] – cart.ts". Dialogs have titles of one part. */
function projectFirstClue(title: string): Clue {
  const [first = "", ...rest] = title.split(DASH);
  const path = /\[([~/].*|[A-Z]:.*)\]$/.exec(first)?.[1];
  if (path) return { ...workspaceClue(path), ...sure(first) };
  if (isFile(first) && !rest.some(isFile)) return unsure([first, ...rest]);
  const isMain = rest.some(isFile) || rest.at(-1)?.startsWith("Microsoft Visual Studio");
  return isMain && first !== "LightEdit" ? sure(first) : unsure([first]);
}

/** Zed has put the project before the file in some versions, and after it in others. */
function zedClue(title: string): Clue {
  const parts = title.split(DASH).filter((part) => part !== "empty project" && part !== "Zed");
  const folders = parts.filter((part) => !isFile(part));
  return parts.length === 2 && folders.length === 1 ? sure(folders[0]) : unsure(parts);
}

/** "~/src/shop/cart.ts (shop) - Sublime Text". */
function sublimeClue(title: string): Clue {
  const folder = /\(([^(),]+)\)$/.exec(title.replace(/ - Sublime Text.*/, ""))?.[1];
  return folder ? { path: pathClue(title)?.path, ...sure(folder) } : pathClue(title) ?? {};
}

/** "workspace - shop/src/Cart.java - Eclipse IDE". */
const eclipseClue = (title: string): Clue => sure(/ - ([^/\\:]+)\/\S+ - /.exec(title)?.[1]);

/** Terminals that show no path often show the name of the folder, or of a tmux session. */
const terminalClue = (title: string): Clue => pathClue(title) ?? unsure(title.split(/ [-–—|] | ?: ?/));

type TitleReader = (title: string) => Clue;

const EDITORS: [app: RegExp, read: TitleReader][] = [
  [/visual studio code|vscod|(?:^| )code(?:$|[ .-])|\b(?:codium|cursor|windsurf|positron|kiro|trae)\b/i, codeClue],
  [
    /jetbrains|intellij|pycharm|webstorm|phpstorm|goland|rubymine|rustrover|android.?studio|xcode|devenv|visual studio|\b(?:idea|clion|rider)(?:64)?\b/i,
    projectFirstClue,
  ],
  [/\bzed\b/i, zedClue],
  [/sublime.?text/i, sublimeClue],
  [/\beclipse\b/i, eclipseClue],
  [
    /vim\b|neovide|emacs|gedit|text.?editor|mousepad|geany|notepad|kwrite|featherpad|thunar|dolphin|\b(?:kate|xed|pluma|explorer)\b/i,
    (title) => pathClue(title) ?? unsure(title.split(DASH).slice(0, -1)),
  ],
];

/** How the titles of `app` are read, if it is a terminal or an editor. */
export function titleReaderOf(app: App): TitleReader | undefined {
  return isTerminalApp(app) ? terminalClue : EDITORS.find(([names]) => names.test(`${app.id} ${app.name}`))?.[1];
}

/** What a page on `site` says. Anybody can write a page's title, so only that of an editor in the browser is read. */
export function pageClue(site: string, url: string, title: string): Clue {
  const name = repositoryAt(site, url);
  if (name) return { name };
  const folder = title.includes("code-server") || title.includes("Visual Studio Code")
    ? URL.parse(url)?.searchParams.get("folder")
    : undefined;
  return folder ? workspaceClue(folder) : {};
}

/** What a window that is on no site says. `read` is the `titleReaderOf` its app. */
export function windowClue(read: TitleReader | undefined, title: string, url: string | null): Clue {
  if (read) return read(title);
  if (url?.startsWith("file:")) return folderClue(url.replace(/^file:\/*/, "/").replaceAll("%20", " "), true);
  if (CODE_NAME.test(title)) return codeClue(title);
  if (PROMPT.exec(title)?.index === 0) return terminalClue(title);
  return { name: repositoryTitled(title), path: pathClue(title)?.path };
}
