/** Encodes a picture and puts it in place, unless the user has meanwhile paused, changed a rule or erased. */

import { replaceFile } from "../base/files.ts";
import { makePrivateFolder } from "../base/home.ts";
import type { Pixels } from "../ports/platform.ts";
import { settingsStamp, whileSettingsStand } from "../settings/file.ts";
import type { Store } from "../store/mod.ts";
import { encode, type PictureFormat } from "./encode.ts";
import { folderIn, hasPicture, picturePath } from "./files.ts";
import type { Scene } from "./inspect.ts";

/** A picture that has passed its checks, with the count of erases and the settings' stamp under which it did. */
export interface RawShot extends Scene, PictureFormat {
  pixels: Pixels;
  visit: number;
  erasures: number;
  stamp: string;
}

/**
 * Saves the picture, and says whether it did. An erase begins with a write too, so it either finds the file or is found
 * here.
 */
export async function save(home: string, store: Store, shot: RawShot): Promise<boolean> {
  const jpeg = await encode(shot.pixels, shot);
  if (!jpeg) return false;
  return store.write((writer, reader) =>
    whileSettingsStand(home, () => {
      const visit = reader.visits.find(shot.visit);
      if (!visit || hasPicture(home, visit)) return false;
      const { count, pending } = store.erasures("screenshots");
      if (settingsStamp(home) !== shot.stamp || pending || count !== shot.erasures) return false;
      makePrivateFolder(folderIn(home));
      writer.setPictureText(visit.id, shot.text);
      replaceFile(picturePath(home, visit), jpeg);
      return true;
    })
  );
}
