/** The store as a test's own process opens it: with the key files of the scratch HOME, and never the real one's. */

import { dirname } from "node:path";
import { keysIn } from "../../core/keys/mod.ts";
import { openStore } from "../../core/store/mod.ts";

/** The keys of the data folder `home`, which lies directly in its scratch HOME. */
export const keysOf = (home) => keysIn(home, dirname(home));

export const openTestStore = (home, options = {}) => openStore(home, { keys: keysOf(home), ...options });
