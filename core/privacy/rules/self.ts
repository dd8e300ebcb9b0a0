/** How daybook knows its own windows. */

/** In the title of the viewer, wherever it is shown. The word "daybook" alone would also catch a folder of that name. */
export const VIEWER_TITLE = "daybook · private history";

/** The title of the self-test window, the one window of ours that may be recorded. */
export const SELF_TEST_TITLE = "daybook self-test";
