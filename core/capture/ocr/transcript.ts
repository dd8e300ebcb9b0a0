import { LruCache } from "../../base/lru_cache.ts";
import { measureGaps, screenText, type StripText } from "./screen_text.ts";
import { type PictureRow, type Strip, stripsOf } from "./strips.ts";
import type { Recogniser } from "./tesseract.ts";

/** Many screens of many panes, so that a window which is come back to costs nothing. */
const REMEMBERED_STRIPS = 2000;
/** More than any screen of text has. The rest of such a picture is not read. */
const MOST_STRIPS = 500;

/** Remembers, in memory only, what each strip says, so that only the rows that changed are read. */
export class Transcript {
  #texts = new LruCache<StripText>(REMEMBERED_STRIPS);

  constructor(private readonly recognise: Recogniser) {}

  /** The strips of `rows` that have yet to be read. */
  unread(rows: PictureRow[]): Strip[] {
    return stripsOf(rows).values().take(MOST_STRIPS).filter(({ key }) => !this.#texts.get(key)).toArray();
  }

  async read(rows: PictureRow[], signal?: AbortSignal): Promise<void> {
    const strips = this.unread(rows);
    if (!strips.length) return;
    const words = await this.recognise(strips, signal);
    for (const strip of strips) this.#texts.set(strip.key, measureGaps(strip, words.get(strip.key) ?? []));
  }

  /** The text of `rows`, once they have been read. */
  textOf(rows: PictureRow[]): string {
    return screenText(rows, ({ key }) => this.#texts.get(key) ?? []);
  }
}
