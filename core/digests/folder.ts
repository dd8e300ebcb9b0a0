/** The digests on disk. Whatever changes them does so inside `whileDigestsStand`. */

import { dirname, join } from "node:path";
import { ifExists, replaceFile } from "../base/files.ts";
import { openLock, withLock } from "../base/locks.ts";
import { DAY_MS } from "../base/time/mod.ts";
import { makePrivateFolder } from "../base/home.ts";
import type { Span } from "../model.ts";
import { overlap, type Slot, slotNamed } from "./slots.ts";

const NAME = /(?:6h-)?\d{4}Z/;

/** A file that belongs to a slot. One that is not the digest itself is a `copy`, such as an editor's backup. */
export interface Filed extends Slot {
  path: string;
  copy: boolean;
}

export const digestsFolder = (home: string): string => join(home, "digests");

const digestPath = (home: string, id: string): string => join(digestsFolder(home), `${id}.md`);

/** Where a writer runs. There is one job at a time, so one folder does, and an erase knows where to look. */
export const jobFolder = (home: string): string => join(home, "digest-job");

export function removeJobFolder(home: string): void {
  ifExists(() => Deno.removeSync(jobFolder(home), { recursive: true }));
}

/** Removes what a run that was killed has left, unless a run is going on. */
export function sweepJobFolder(home: string): void {
  if (!ifExists(() => Deno.statSync(jobFolder(home)))) return;
  using lock = openLock(jobFolder(home));
  if (lock.tryLockSync(true)) removeJobFolder(home);
}

/** Runs `work` while no other process saves or removes a digest. */
export function whileDigestsStand<T>(home: string, work: () => T): T {
  return withLock(digestsFolder(home), work);
}

const entriesOf = (folder: string): Deno.DirEntry[] => ifExists(() => [...Deno.readDirSync(folder)]) ?? [];

/** The files whose names say that they may touch `span`, oldest first. */
export function filesIn(home: string, span: Span): Filed[] {
  const root = digestsFolder(home);
  return entriesOf(root).flatMap(({ name: day, isFile }) => {
    const since = Date.parse(day);
    if (isFile || !overlap({ since, until: since + DAY_MS }, span)) return [];
    return entriesOf(join(root, day)).flatMap(({ name, isDirectory }) => {
      const slot = isDirectory ? undefined : slotNamed(`${day}/${NAME.exec(name)?.[0]}`);
      if (!slot || !overlap(slot, span)) return [];
      return { ...slot, path: join(root, day, name), copy: `${day}/${name}` !== `${slot.id}.md` };
    });
  }).sort((a, b) => a.since - b.since);
}

export function writeDigestFile(home: string, id: string, text: string): void {
  const path = digestPath(home, id);
  for (const folder of [digestsFolder(home), dirname(path)]) makePrivateFolder(folder);
  replaceFile(path, text);
}

/** Removes the files, and each day's folder that is then empty. */
export function removeFiles(files: Filed[]): void {
  for (const { path } of files) ifExists(() => Deno.removeSync(path));
  for (const day of new Set(files.map(({ path }) => dirname(path)))) {
    if (!entriesOf(day).length) ifExists(() => Deno.removeSync(day));
  }
}
