/** What a window says of the project that it belongs to. */
export interface Clue {
  /** The project, if the window leaves no doubt that it is one. */
  name?: string;
  /** Names that count only where another window has shown them to be projects. The first such wins over `name`. */
  maybe?: string[];
  /** The folder or file that the window shows, as `partsOf` gives it. */
  path?: string[];
}

/** Whether a name ends as a file's does. A few folders do too, such as next.js. */
export const looksLikeFile = (name: string): boolean => /\.[a-z][a-z\d+]{0,9}$/i.test(name);
