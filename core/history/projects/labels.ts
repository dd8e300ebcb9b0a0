/** Gives visits their site and their project. Nothing is stored, so a new rule applies to the past too. */

import { foldForSearch } from "../../base/fold.ts";
import { DAY_MS, startOfDay } from "../../base/time/mod.ts";
import type { App } from "../../model.ts";
import { siteOf } from "../../privacy/rules/address.ts";
import type { ProjectRule } from "../../settings/schema.ts";
import type { VisitRow } from "../../store/mod.ts";
import { OTHER } from "../answers.ts";
import type { Clue } from "./clue.ts";
import { ownProjects } from "./rules.ts";
import { pageClue, titleReaderOf, windowClue } from "./windows.ts";

/** For so many days after a window has shown a name to be a project's, a folder of that name is taken for it. */
export const KNOWN_DAYS = 7;

/** What a stretch of time was spent on. It is plain data. */
export interface Label {
  app: App;
  title: string;
  site?: string;
  project: string;
}

/** A window, however often it was visited. */
export interface SeenWindow extends Omit<Label, "project"> {
  url: string | null;
  clue: Clue;
  /** It is a terminal's or an editor's, so its events may tell its folder. */
  hasFolder: boolean;
  /** Its label for each project that was inferred for it. */
  labels: Map<string | undefined, Label>;
}

function remembered<Key, Value>(known: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

export class Labeller {
  readonly #apps = new Map<number, { app: App; read: ReturnType<typeof titleReaderOf> }>();
  readonly #windows = new Map<string, SeenWindow>();
  /** Names that differ only in case are one project, spelled as it was first met. */
  readonly #spellings = new Map<string, string>();
  readonly #own: ReturnType<typeof ownProjects>;
  readonly #ownNames: Set<string>;
  /** When each name was shown to be a project's. */
  #sightings?: Map<string, number[]>;
  readonly #known = new Map<string, boolean>();

  /** `around` gives the visits from which names are learnt. It is called only if a window is in doubt. */
  constructor(rules: ProjectRule[], private readonly around: () => VisitRow[]) {
    this.#own = ownProjects(rules);
    this.#ownNames = new Set(rules.map(({ name }) => foldForSearch(name)));
    for (const name of [OTHER, ...rules.map(({ name }) => name)]) this.#spelled(name);
  }

  windowOf(row: VisitRow): SeenWindow {
    const { url } = row;
    const title = row.title ?? "";
    return remembered(this.#windows, `${row.app}\n${title}\n${url}`, () => {
      const { app, read } = remembered(this.#apps, row.app, () => {
        const app = { id: row.key, name: row.name };
        return { app, read: titleReaderOf(app) };
      });
      const site = url ? siteOf(url) : undefined;
      const clue = site ? pageClue(site, url!, title) : windowClue(read, title, url);
      return { app, title, url, site, clue, hasFolder: read !== undefined, labels: new Map() };
    });
  }

  /** The label of `window` at the time `at`. `told` is what an event said of its folder then. */
  labelOf(window: SeenWindow, at: number, told?: Clue): Label {
    const { app, title, site, clue } = window;
    const inferred = this.#inferred(clue, at) ?? (told && this.#inferred(told, at));
    const path = told?.path ?? clue.path;
    return remembered(window.labels, told ? `${inferred}\n${path}` : inferred, () => {
      const project = this.#own({ ...window, path, inferred }) ?? inferred ?? OTHER;
      return { app, title, site, project: this.#spelled(project) };
    });
  }

  #spelled(name: string): string {
    return remembered(this.#spellings, foldForSearch(name), () => name);
  }

  #inferred({ name, maybe }: Clue, at: number): string | undefined {
    return maybe?.find((candidate) => this.#isKnown(candidate, at)) ?? name;
  }

  /** It goes by whole days, so that a moment has the same project in every range that it is asked about in. */
  #isKnown(name: string, at: number): boolean {
    const until = startOfDay(at, 1);
    return remembered(this.#known, `${until}\n${name}`, () => {
      const key = foldForSearch(name);
      if (this.#ownNames.has(key)) return true;
      const since = until - (KNOWN_DAYS + 1) * DAY_MS;
      this.#sightings ??= this.#learn();
      return this.#sightings.get(key)?.some((time) => time >= since && time < until) ?? false;
    });
  }

  #learn(): Map<string, number[]> {
    const sightings = new Map<string, number[]>();
    const byName = Map.groupBy(this.around(), (row) => {
      const { name, maybe } = this.windowOf(row).clue;
      return maybe ? undefined : name;
    });
    for (const [name, rows] of byName) {
      if (name === undefined) continue;
      const key = foldForSearch(name);
      sightings.set(key, rows.map(({ since }) => since).concat(sightings.get(key) ?? []));
    }
    return sightings;
  }
}
