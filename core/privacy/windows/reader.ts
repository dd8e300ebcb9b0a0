/** What may be read inside a window that is recorded. */

import type { Control, ReadFilter, WindowKey } from "../../ports/observer.ts";
import { addressOf } from "../rules/address.ts";
import type { Fields, ReadField } from "./fields.ts";
import { isTerminalKeyboard } from "./hidden_inputs.ts";
import type { RuleSet } from "../rules/mod.ts";
import type { Views } from "../screen/views.ts";

/** One read of a window. */
export interface WindowReader {
  filter: ReadFilter;
  /** What may be kept of the text that a read through `filter` gave. It has yet to be scrubbed. */
  clean(text: string): string;
  /** Whether a secret's field or a blocked frame was on screen, so that no picture may be taken. */
  withheld(): boolean;
  /** Whether a box that was let through has turned out to be part of a card number or phrase, so that the read must be repeated. */
  outdated(): boolean;
  /** What the terminals, editors and pages showed before they were cleaned. It is for comparing, and must not be kept. */
  uncleaned(): string;
}

interface Scene {
  window: WindowKey;
  rules: RuleSet;
  fields: Fields;
  app: string;
  views: Views;
  browser: boolean;
  /** What is on screen may not be the page that was judged. */
  unsettled: boolean;
}

/** The questions that the recorder asks while it reads a window. */
export interface ReadPermits {
  /** A filter for one call of `visible`, or of `selection`. */
  reader(of?: "selection"): WindowReader;
  /** Whether the control's value may be read. */
  mayRead(control: Control): boolean;
  /** Whether a value that was read may be kept. */
  mayKeep(control: Control, value: string): boolean;
  /** What may be kept of each pane of a terminal, scrubbed. It must be given every screen that is read, in order. */
  cleanTerminal(control: Control, screen: string): string[];
  /** The same for the text that OCR read in the window, which is taken for a terminal's. */
  cleanPictured(screen: string): string[];
  /** Takes note of all that a field holds, so that what a pause adds to it can be told. */
  noteValue(control: Control, value: string): void;
  /** The text around the control shows that it is a secret's field. */
  noteSecret(control: Control): void;
}

/** The extension in which Chromium shows a PDF. The PDF itself is a document inside it that has no URL. */
const PDF_VIEWER = "chrome-extension://mhjfbmdgcfjbbpaeojofohoefgiehjai/";
/** Less than this is a page number or a font size, and does not forbid a picture. */
const SHORTEST_CODE = { boxes: 4, chars: 6 };

/** The answers for one verdict. */
export function createAccess({ window, rules, app, fields, views, browser, unsettled }: Scene): ReadPermits {
  function mayEnter(url: string, inPdfViewer: boolean): boolean {
    if (!browser) return !rules.blocksPage({ url }, false);
    if (url === "") return inPdfViewer;
    const { kind } = addressOf(url);
    if (kind === "blank" || url.startsWith(PDF_VIEWER)) return true;
    return (kind === "web" || kind === "local") && !rules.blocksPage({ url }, true);
  }

  function mayRead(control: Control): boolean {
    if (fields.isSecret(window, control)) return false;
    const page = control.frames.at(-1);
    if (browser && (page === undefined || addressOf(page).kind === "blank")) return false;
    return control.frames.every((url, at) => mayEnter(url, control.frames[at + 1]?.startsWith(PDF_VIEWER) ?? false));
  }

  const mayKeep = (control: Control, value: string): boolean =>
    mayRead(control) && !fields.isMasked(window, control, value) && !fields.isPiece(window, control, value);

  function reader(of?: "selection"): WindowReader {
    /** The boxes that were let through and hold something, while they were not known to be in such a row. */
    const passed: Control[] = [];
    const outdated = (): boolean => passed.some((control) => fields.isInRow(window, control));
    const boxes: ReadField[] = [];
    const uncleaned: string[] = [];
    let withheld = unsettled;
    let inPdfViewer = false;
    const pages: string[] = [];
    const pieces = { boxes: 0, chars: 0 };
    const withhold = (): string => (withheld = true, "");
    const filter: ReadFilter = {
      webOnly: browser,
      frame(url) {
        const allowed = mayEnter(url, inPdfViewer);
        inPdfViewer ||= url.startsWith(PDF_VIEWER);
        pages.push(url);
        withheld ||= !allowed;
        return allowed;
      },
      field(control, read) {
        if (isTerminalKeyboard(control)) views.noteTerminalIn({ app, window }, control.frames[0] ?? "");
        if (!mayRead(control)) return withhold();
        const value = read();
        if (fields.isMasked(window, control, value)) return withhold();
        boxes.push({ control, value });
        fields.noteRow(window, boxes);
        if (fields.isPiece(window, control, value)) {
          pieces.boxes++;
          pieces.chars += value.trim().length;
          return pieces.boxes >= SHORTEST_CODE.boxes || pieces.chars >= SHORTEST_CODE.chars ? withhold() : "";
        }
        if (value.trim() && !fields.isInRow(window, control)) passed.push(control);
        if (of === "selection") return views.cleanSelection({ app, window }, control, value);
        const cleaned = views.clean({ app, window }, control, value);
        uncleaned.push(value);
        withheld ||= cleaned.withheld;
        return cleaned.panes.join("\n");
      },
    };
    function clean(text: string): string {
      uncleaned.push(text);
      return browser || pages.length ? views.cleanPage({ app, window }, text, pages) : text;
    }

    return { filter, clean, withheld: () => withheld || outdated(), outdated, uncleaned: () => uncleaned.join("\n") };
  }

  const picture = { key: `picture of ${window}`, role: "terminal", garbled: true } as const;
  return {
    reader,
    mayRead,
    mayKeep,
    cleanTerminal: (control, screen) => views.clean({ app, window }, control, screen).scrubbed,
    cleanPictured: (screen) => views.clean({ app, window }, picture, screen).scrubbed,
    noteValue: (control, value) => views.noteValue({ app, window }, control, value),
    noteSecret: (control) => fields.noteSecret(window, control),
  };
}
