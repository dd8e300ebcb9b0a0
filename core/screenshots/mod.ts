/** What the capture worker loads once screenshots are turned on. */

import type { Observer, Platform } from "../ports/platform.ts";
import { log, origin } from "../base/log.ts";
import { settingsStamp } from "../settings/file.ts";
import { ChildDarkroom } from "./encoder.ts";
import { Photographer } from "./photographer.ts";

/** The parts that the worker drives. */
export interface Screenshots extends Disposable {
  photographer: Photographer;
  darkroom: ChildDarkroom;
}

export async function openScreenshots(home: string, platform: Platform, observer: Observer): Promise<Screenshots> {
  const [camera, darkroom] = [await platform.openCamera(), new ChildDarkroom(home, platform.releaseMemory)];
  const photographer = new Photographer({
    observer,
    camera,
    darkroom,
    stamp: () => settingsStamp(home),
    failed: (error) => log(home, `a screenshot was not taken: ${origin(error)}`),
  });
  return { photographer, darkroom, [Symbol.dispose]: () => camera.close() };
}
