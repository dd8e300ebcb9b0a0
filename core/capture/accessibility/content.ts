import { attempt } from "../../ports/attempt.ts";
import type { Control, Observer, WindowKey } from "../../ports/observer.ts";
import type { OpenVerdict } from "./judged_window.ts";
import { slides } from "./typing/sliding_text.ts";

/**
 * What reading a window gave: its content, `none` but perhaps the controls around it, or all but the editor of VS Code
 * or one of its forks.
 */
export type ContentRead = "read" | "none" | "no_editor";

/** Any page may have an empty Monaco editor somewhere. In a page with such a title, the editor is the content. */
const WORKBENCH = /\b(?:code-server|Visual Studio Code|VSCodium|OpenVSCode Server)$/;

/** Judges by the reads of one visit whether they give the window's content, or only the controls around it. */
export class ContentJudge {
  /** Undefined until a read has been made. */
  #exposed?: boolean;
  /** What the window's Monaco editors have given. They are empty unless screen reader mode is on. */
  #editors?: "empty" | "text";
  #editorIsContent = false;

  constructor(private readonly observer: Observer, private readonly window: WindowKey) {}

  get verdict(): ContentRead | undefined {
    if (this.#exposed === undefined) return undefined;
    if (this.#editorIsContent && this.#editors === "empty") return "no_editor";
    return this.#exposed ? "read" : "none";
  }

  noteField(control: Control, value: string): void {
    if (slides(control) && this.#editors !== "text") this.#editors = value.trim() ? "text" : "empty";
  }

  /** A read of the screen gave `text`, while `focused` had the focus. */
  noteRead({ browser, title }: OpenVerdict, text: string, focused?: Control): void {
    if (focused) this.noteField(focused, "");
    this.#editorIsContent = !browser || WORKBENCH.test(title);
    if (this.#exposed) return;
    const byLayout = browser ? undefined : attempt(() => this.observer.exposesContent?.(this.window));
    this.#exposed = byLayout ?? (text.trim() !== "" || (!browser && focused !== undefined));
  }
}
