/** Patterns for the parts of a command line. */

/** What sets a flag apart from its value: blanks, a continued line, or the comma in a list of arguments. */
export const BLANK = String.raw`(?:[ \t]{1,40}(?:\\\r?\n[ \t]{0,40})?|["'], ?(?=["']))`;
/** One argument. Its text without the quotes is the last group that matches. */
export const ARGUMENT = String.raw`(?:\$?'([^'\n]{1,200})'|\\?"([^"\n]{1,200}?)\\?"|([^\s'"-][^\s'"]{0,200}))`;
/** As little as possible of the rest of a command, which may go on over continued lines. */
export const REST_OF_COMMAND = String.raw`(?:[^\n|;]|(?<=[\\^\x60]\r?)\n|[|;](?=\S)|;(?= \w+=)){0,300}?`;
