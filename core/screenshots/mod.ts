/** What the capture worker loads once screenshots are turned on. */

import type { Observer, Platform } from "../ports/platform.ts";
import { log, origin } from "../base/log.ts";
import { settingsStamp } from "../settings/file.ts";
import { ChildEncoder } from "./encoder.ts";
import { Photographer } from "./photographer.ts";
import type { HistoryKeys } from "../keys/mod.ts";

/** The parts that the worker drives. */
export interface Screenshots extends Disposable {
  photographer: Photographer;
  encoder: ChildEncoder;
}

export async function openScreenshots(
  home: string,
  platform: Platform,
  observer: Observer,
  keys: HistoryKeys,
): Promise<Screenshots> {
  const camera = await platform.openCamera();
  const encoder = new ChildEncoder(home, keys, platform.releaseMemory);
  const photographer = new Photographer({
    observer,
    camera,
    encoder,
    stamp: () => settingsStamp(home),
    failed: (error) => log(home, `a screenshot was not taken: ${origin(error)}`),
  });
  return { photographer, encoder, [Symbol.dispose]: () => camera.close() };
}
