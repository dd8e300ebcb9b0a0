/** The version of this release; package.json repeats it. */
export const VERSION = "0.2.0";
