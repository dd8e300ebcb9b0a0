/** Something that `daybook desktop install` adds to the desktop. */
export interface Part {
  /** What it is and does, in words that follow "This adds". */
  what: string;
  /** Without it, some windows cannot be seen. */
  seesWindows: boolean;
  installed(): boolean;
  /** Whether `remove` has anything to take away, if that is not whenever it is installed. */
  removable?(): boolean;
  /** Writes its files, as this copy of daybook needs them. Doing so again changes nothing. */
  write(): void;
  /** Has the desktop take up the files. */
  activate?(): Promise<void>;
  /** What the user has still to do for an installed part to work. */
  pending?(): { login: boolean; advice: string } | undefined;
  remove(): void;
}
