/** How many results an answer lists, unless it is asked for another number. */
export const DEFAULT_LIMIT = 50;
/** The most that it can be asked for. */
export const MAX_LIMIT = 100_000;
/** The most characters of a text or regular expression to look for. */
export const MAX_PATTERN_CHARS = 8192;
