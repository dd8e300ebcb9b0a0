/** Follows what each terminal and field shows from one read to the next, and takes out what may not be kept of it. */

import type { Control } from "../../ports/observer.ts";
import type { AppWindow, PauseDoubt } from "./after_pause.ts";
import { CutSecrets } from "./cut_secrets.ts";
import { createTerminalFilter, type TerminalFilter } from "../own_output/terminal.ts";
import { type Pane, paneText, splitPanes } from "./panes.ts";
import { PausedText } from "./paused_text.ts";
import { LruCache } from "../../base/lru_cache.ts";
import { scrub } from "../scrub/mod.ts";

const REMEMBERED_VIEWS = 64;
const REMEMBERED_FIELDS = 512;

/** What may be kept of one read. */
export interface Cleaned {
  /** A field, or a terminal that is not split, has one. They have yet to be scrubbed. */
  panes: string[];
  /** The same, scrubbed. */
  scrubbed: string[];
  /** Whether something was left out that a picture would show. */
  withheld: boolean;
}

/** A control, or a window whose text OCR has read, and so may have `garbled`. */
type Viewed = Pick<Control, "key" | "role"> & { garbled?: boolean };

interface View {
  secrets: CutSecrets;
  paused: PausedText;
  /** One for each pane of a terminal. */
  ownOutput: TerminalFilter[];
}

export class Views {
  #views = new LruCache<View>(REMEMBERED_VIEWS);
  /** One-line fields are kept apart, since a form with many would push the terminals and editors out. */
  #fields = new LruCache<View>(REMEMBERED_FIELDS);
  #pauses = 0;
  #mayBeFromPause: PauseDoubt = () => false;

  /** A pause has ended. Only in the windows that pass `mayBeFromPause` can it have left text in controls never seen. */
  notePause(mayBeFromPause: PauseDoubt): void {
    this.#pauses++;
    this.#mayBeFromPause = mayBeFromPause;
  }

  /** Takes note of all that a field holds, which may be more than is in sight. */
  noteValue(where: AppWindow, control: Control, value: string): void {
    this.#viewOf(where, control).paused.without([scrub(value)], this.#pauses);
  }

  /** Cleans what the control shows. It must be given every screen that is read, in order. */
  clean(where: AppWindow, control: Viewed, shown: string): Cleaned {
    const view = this.#viewOf(where, control);
    const terminal = control.role === "terminal";
    const all = terminal ? splitPanes(shown) : [{ rows: shown.split("\n"), bordered: false, gutter: 0 }];
    const panes = terminal ? all.map((pane, at) => withoutOwnRows(pane, view, at)) : all;
    view.secrets.nextScreen();
    const scrubbed = panes.map((pane) =>
      control.role === "text_field" ? { text: scrub(shown), more: false } : view.secrets.scrub(pane)
    );
    const kept = view.paused.without(scrubbed.map(({ text }) => text), this.#pauses);
    const changed = scrubbed.map(({ text, more }, at) => more || text !== kept[at]);
    return {
      // Where it can, the scrubber gets the text as it was, to judge it with all that stands around the control.
      panes: panes.map(({ rows }, at) => changed[at] ? kept[at]! : paneText(rows)),
      scrubbed: kept,
      withheld: changed.includes(true) || panes.some((pane, at) => pane !== all[at]),
    };
  }

  /** The web document at `url` holds a terminal. That is remembered, since its input may be scrolled out of sight. */
  noteTerminalIn(where: AppWindow, url: string): void {
    this.#viewOf(where, terminalIn(where, url));
  }

  /**
   * Cleans the text of a web page, whose documents have these `urls`. A terminal in it is no control: it draws each row
   * as a line of the page. So a page that is known to hold one is cleaned as a terminal's screen.
   */
  cleanPage(where: AppWindow, shown: string, urls: string[]): string {
    const text = this.#withoutCutSecrets(where, shown);
    const terminal = urls.map((url) => terminalIn(where, url)).find(({ key }) => this.#views.get(key));
    return terminal ? this.clean(where, terminal, text).panes.join("\n") : text;
  }

  /** Any page may hold a terminal that is not known for one. A page that has no cut secret is returned as it is. */
  #withoutCutSecrets(where: AppWindow, shown: string): string {
    const { secrets } = this.#viewOf(where, { key: `page of ${where.window}`, role: "document" });
    secrets.nextScreen();
    const panes = splitPanes(shown).map((pane) => ({ ...pane, ...secrets.scrub({ ...pane, ragged: !pane.bordered }) }));
    // Among borders and line numbers, the scrubber might not find even what it finds in the pane alone.
    const hasCutSecret = panes.some(({ rows, bordered, gutter, text, more }) =>
      more || ((bordered || gutter > 0) && text !== paneText(rows))
    );
    return hasCutSecret ? panes.map(({ text }) => text).join("\n") : shown;
  }

  /** `selection`, which is in the control and may reach out of sight, without what is from a pause. */
  cleanSelection(where: AppWindow, control: Control, selection: string): string {
    return this.#viewOf(where, control).paused.touches(scrub(selection)) ? "" : selection;
  }

  #viewOf(where: AppWindow, { key, role, garbled }: Viewed): View {
    const views = role === "text_field" ? this.#fields : this.#views;
    const view = views.get(key) ?? {
      secrets: new CutSecrets(),
      paused: new PausedText(role === "terminal", this.#pauses - (this.#mayBeFromPause(where) ? 1 : 0), garbled),
      ownOutput: [],
    };
    views.set(key, view);
    return view;
  }
}

/** A page stays the same when its query or fragment changes. */
function terminalIn({ window }: AppWindow, url: string): Viewed {
  return { key: `terminal in ${window} at ${url.split(/[?#]/, 1)[0]}`, role: "terminal" };
}

/** The same pane if none of its rows is daybook's own. */
function withoutOwnRows(pane: Pane, view: View, at: number): Pane {
  const filter = view.ownOutput[at] ??= createTerminalFilter();
  const shown = pane.rows.join("\n");
  const kept = filter(shown);
  return kept === shown ? pane : { ...pane, rows: kept.split("\n") };
}
