import type { App } from "../model.ts";

/** What changes in a title while the document stays the same. */
const PASSING = new RegExp(
  [
    String.raw`(?<!\S)[(\[]\d[\d,.]{0,6}\+?[)\]](?![.\w])`, // unread counts
    String.raw`\b\d{1,5} (?:new|unread)(?: \p{L}+)?`,
    String.raw`\b\d{1,3}(?:[.,]\d+)? ?%`,
    String.raw`\p{Sc} ?\d[\d,.]{0,20}[kmb]?|\b\d[\d,.]{0,20} ?\p{Sc}`, // prices
    String.raw`(?<![\p{L}\p{N}_.,#])(?:\d{1,3}(?:[,.]\d{3}){1,4}[.,]\d{1,8}|\d{1,9}[.,]\d{2,8})(?![.,]?[\p{L}\p{N}_])`, // rates
    String.raw`\b\d{1,2}:\d\d(?::\d\d)?\b`, // clocks and timers
    String.raw`[(\[](?:modified|edited|unsaved|not responding)[)\]]`,
  ].join("|"),
  "giu",
);

/** Words, which leaves out spinners and the dots and stars of unsaved work. */
const WORDS = /[\p{L}\p{N}][\p{L}\p{M}\p{N}+#]*/gu;

/** What two titles of one document have in common. */
export function titleGist(title: string): string {
  return title.replace(PASSING, " ").match(WORDS)?.join(" ") ?? "";
}

/** "notes" for "notes - Mousepad", and "~/src" for "Terminal - ~/src" in Xfce Terminal. */
export function withoutAppName(title: string, app: App): string {
  const words = (text: string): string[] => text.toLowerCase().split(/\s+/);
  const isApp = (part: string): boolean =>
    words(part).every((word) => words(app.name).includes(word)) ||
    words(part).slice(1).join(" ") === app.name.toLowerCase();
  const [, start, last] = /^(.+) [-–—] (.+)$/.exec(title) ?? [];
  const [, first, rest = ""] = /^(.+?) [-–—](?: (.*))?$/.exec(title) ?? [];
  return last && isApp(last) ? start! : first && isApp(first) ? rest : isApp(title) ? "" : title;
}

/** An editor's sign for unsaved changes, before or after the document's name. */
const UNSAVED = /^[*●•] ?(?=\S)|(?<=\S) ?[*●•]$/;
const UNREAD_COUNT = /^[([]\d+\+?[)\]] /;

/** A title without the app's name and passing signs, and whether it had the sign for unsaved changes. */
export function documentOf(windowTitle: string, app: App): { title: string; unsaved: boolean } {
  const marked = withoutAppName(windowTitle.trim(), app).replace(UNREAD_COUNT, "");
  const title = marked.replace(UNSAVED, "");
  return { title, unsaved: title !== marked };
}
