/** Where screenshots are kept. The folder is the only record of them, so a file that is deleted is simply gone. */

import { join } from "node:path";
import { ifExists } from "../base/files.ts";

/** Ids begin again in a new history, so a picture is named by its visit's start as well. */
export interface PicturedVisit {
  id: number;
  since: number;
}

/** The files of one visit. */
export interface Kept extends PicturedVisit {
  paths: string[];
}

const NAME = /^(\d+)-(\d+)\.jpg(?:\.\d+\.tmp)?$/;

/** The folder of screenshots in the data folder `home`. */
export const folderIn = (home: string): string => join(home, "screenshots");

/** The path of a visit's picture. */
export const picturePath = (home: string, { id, since }: PicturedVisit): string =>
  join(folderIn(home), `${id}-${since}.jpg`);

/** The size of a file, or 0 if it is gone. */
export const bytesOf = (path: string): number => ifExists(() => Deno.statSync(path).size) ?? 0;

/** Whether the visit has a picture. */
export const hasPicture = (home: string, visit: PicturedVisit): boolean => bytesOf(picturePath(home, visit)) > 0;

/** All that daybook has put in the folder, newest first, with any draft that a crash left. */
export function listKept(home: string): Kept[] {
  const kept = new Map<string, Kept>();
  for (const { name } of ifExists(() => [...Deno.readDirSync(folderIn(home))]) ?? []) {
    const [, id, since] = name.match(NAME) ?? [];
    if (!id) continue;
    const entry = kept.get(`${id}-${since}`) ?? { id: Number(id), since: Number(since), paths: [] };
    entry.paths.push(join(folderIn(home), name));
    kept.set(`${id}-${since}`, entry);
  }
  return [...kept.values()].sort((a, b) => b.since - a.since);
}

/** The space that the files take. */
export function keptBytes(kept: Kept[]): number {
  return kept.flatMap(({ paths }) => paths).reduce((sum, path) => sum + bytesOf(path), 0);
}

let measured = { stamp: "", bytes: 0 };

/** The space that all screenshots take. An open viewer keeps asking, so it is counted only when the folder changes. */
export function screenshotBytes(home: string): number {
  const stamp = `${home}:${ifExists(() => Deno.statSync(folderIn(home)).mtime?.getTime())}`;
  if (stamp !== measured.stamp) measured = { stamp, bytes: keptBytes(listKept(home)) };
  return measured.bytes;
}
