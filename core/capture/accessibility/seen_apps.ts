import type { App } from "../../model.ts";
import type { FrontWindow } from "../../ports/observer.ts";
import type { ActiveVisit } from "./active_visit.ts";
import type { ContentRead } from "./content.ts";

/** A window may be loading, or waiting for OCR, for this long before it counts against an app that was read. */
const FIRST_TEXT_MS = 4000;

/** An app that has been in front, and what its last window gave. */
export interface SeenApp extends App {
  aliases: string[];
  content?: ContentRead;
}

/** Every app that has been in front, recorded or not. It is kept only in memory. */
export class SeenApps {
  readonly #apps = new Map<string, SeenApp>();

  list(): SeenApp[] {
    return [...this.#apps.values()];
  }

  noteFront({ app, aliases }: FrontWindow): void {
    this.#apps.set(app.id, { ...this.#apps.get(app.id), ...app, aliases });
  }

  /** Reading the window of `visit` has given `content` by the monotonic time `at`. */
  noteContent({ judged: { front, verdict }, began }: ActiveVisit, content: ContentRead, at: number): void {
    const app = this.#apps.get(front.app.id);
    const isEmptyPage = verdict.kind === "open" && verdict.browser && content === "none";
    // Neither a dialog nor a page without words says anything about its app.
    if (!app || front.owner || isEmptyPage) return;
    const tooSoon = content !== "read" && app.content === "read" && at - began.monotonicMs < FIRST_TEXT_MS;
    if (!tooSoon && content !== app.content) this.#apps.set(app.id, { ...app, content });
  }
}
