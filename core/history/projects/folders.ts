/** The project that a folder or file belongs to, judged by its path alone, since it may be gone or on another machine. */

import { type Clue, looksLikeFile } from "./clue.ts";

const wordsOf = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** The folders in which people keep their projects side by side. */
const SHELVES = wordsOf(`
  src source sources code coding dev devel develop developer development git github gitlab ghq repo repos repositories
  proj projects projekte projets proyectos work workspace workspaces sites www ideaprojects pycharmprojects
  webstormprojects golandprojects clionprojects riderprojects rustroverprojects phpstormprojects androidstudioprojects
  studioprojects eclipse-workspace clients personal oss forks
`);
/** The folders that a shelf may stand in. */
const ROOMS = wordsOf("documents desktop onedrive dropbox go var srv data");
/** The folders that are nobody's project, whatever shows them. */
const COMMON = wordsOf(`
  ~ downloads documents desktop pictures music videos movies library applications appdata onedrive dropbox tmp temp
  scratch old archive backup backups html bin etc usr var opt home users node_modules untitled
`);
/** The folders that many projects have. A project of such a name is not recognised in the middle of a path. */
const INNER = wordsOf("api app apps web lib docs doc test tests server client frontend backend build dist packages");
/** The top folders of a system, under which a project's name is a coincidence. */
const SYSTEM = /^\/(?:etc|usr|s?bin|lib|proc|sys|dev|boot)(?:\/|$)|^[a-z]:\\windows\b/i;
const HOME = /^(?:(?:\/mnt|\/cygdrive)?\/[a-z](?=\/)|[a-z]:|\/var)?\/(?:home|users)\/[^/]+|^\/root(?=\/|$)/i;
const DRIVE = /^(?:(?:\/mnt|\/cygdrive)?\/[a-z](?=\/)|[a-z]:)/i;
const FORGE = /^[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|io|ht)$/i;

/** The folders of a path from any system. The first is "~" for anybody's home, and otherwise "". */
export function partsOf(path: string): string[] {
  const plain = path.trim().replaceAll("\\", "/").replace(/^\/(?=[a-z]:)|^\/\/wsl[^/]*\/[^/]+/i, "");
  const [top = "", ...rest] = plain.replace(HOME, "~").replace(DRIVE, "").split("/");
  const parts = top === "~" ? ["~"] : ["", top].slice(0, top ? 2 : 1);
  for (const part of rest) {
    if (part === ".." && parts.length > 1) parts.pop();
    else if (part && part !== ".") parts.push(part);
  }
  return parts;
}

/** Whether a folder of this name could be a project. */
export function mayBeProject(name: string): boolean {
  const word = name.toLowerCase();
  return /^[\p{L}\p{N}_@]/u.test(name) && !/…|\.\.\.|\[REDACTED/.test(name) && !COMMON.has(word) && !SHELVES.has(word);
}

/** Where the folder that stands on a shelf is in `path`, or -1 if the path leads through none. */
function pastShelf(path: string[]): number {
  const words = path.map((part) => part.toLowerCase());
  let at = 1;
  while (ROOMS.has(words[at]!)) at++;
  if (!SHELVES.has(words[at]!)) return -1;
  while (SHELVES.has(words[at]!)) at++;
  // Go and ghq keep a repository under its host and its owner.
  const isForge = FORGE.test(words[at] ?? "") && /^(?:git|bitbucket|codeberg|golang)/.test(words[at]!);
  return isForge ? at + 2 : at;
}

/** What the path of a folder says, or with `mayBeFile` that of a folder or a file. */
export function folderClue(text: string, mayBeFile = false): Clue {
  const path = partsOf(text);
  if (path[1]?.startsWith(".") || SYSTEM.test(text)) return { path };
  const isTelling = (part: string): boolean => mayBeProject(part) && !INNER.has(part.toLowerCase());
  const at = pastShelf(path);
  if (at < 0) return { path, maybe: path.filter(isTelling) };
  const name = path[at];
  if (!name || !mayBeProject(name)) return { path };
  if (mayBeFile && at === path.length - 1 && (looksLikeFile(name) || name.includes(" "))) {
    return { path, maybe: [name] };
  }
  // In ~/src/acme/shop, acme may only be the owner.
  const below = path.slice(at + 1, at + 2).filter(isTelling);
  return { path, name, ...below.length > 0 && { maybe: [name, ...below] } };
}

/** What the path of an editor's workspace says. */
export function workspaceClue(text: string): Clue {
  const path = partsOf(text);
  const name = path.at(-1)!;
  return mayBeProject(name) ? { path, name } : folderClue(text);
}
